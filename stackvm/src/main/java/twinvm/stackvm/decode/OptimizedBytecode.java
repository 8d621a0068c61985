package twinvm.stackvm.decode;

import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.SourceMap;
import twinvm.runtime.classfile.MethodBytecode;

/**
 * The bytecode that runs in place of a method's own.
 *
 * @param code parses a fresh copy
 * @param sourceMap null if {@code code} is the method's own
 * @param keptLocals maps an instruction index to the locals that are GC roots even if they are dead; null if all are
 */
public record OptimizedBytecode(
        Supplier<MethodBytecode> code,
        @Nullable SourceMap sourceMap,
        @Nullable IntFunction<BitSet> keptLocals) {}
