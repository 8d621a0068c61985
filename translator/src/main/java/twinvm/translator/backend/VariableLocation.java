package twinvm.translator.backend;

import org.jspecify.annotations.Nullable;

/**
 * A source variable is in {@code register} before each instruction with an index from {@code start}, inclusive, to
 * {@code end}, exclusive. One register can hold several variables that are copies of each other.
 */
public record VariableLocation(
        String name, String descriptor, @Nullable String signature, int register, int start, int end) {}
