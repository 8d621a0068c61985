package twinvm.regvm.flow;

import org.jspecify.annotations.Nullable;

/** An exception table entry. {@code end} is exclusive, and {@code type} is a descriptor, or null for a catch-all. */
public record CatchEntry(int start, int end, @Nullable String type, int handler) {}
