/**
 * Translates JVM bytecode to the code of another instruction set, one method at a time. Start at {@code
 * pipeline.Pipeline}.
 *
 * <p>The life of a method: {@code frontend} converts its bytecode to the SSA form of {@code ir}; the passes of {@code
 * opt} rewrite that; and a back end, with the help of {@code regalloc}, assigns registers, orders the blocks and
 * encodes instructions. For a dex file, {@code desugar} first rewrites what Android lacks, and {@code dexfile} writes
 * the translated classes.
 *
 * <p>This package is the lowest layer: the input ({@link SourceMethod}, {@link ClassLookup}) and the metadata that
 * every back end returns ({@link Origin}, {@link OptimizationRemark}). The translator does not use the runtime. Only
 * {@code backend.dalvik} and {@code dexfile} use dexlib2.
 */
@NullMarked
package twinvm.translator;

import org.jspecify.annotations.NullMarked;
