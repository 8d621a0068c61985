/**
 * Generates Dalvik code from SSA form. Start at {@link DalvikBackend}; {@link DalvikTargetInfo} has the limits that the
 * passes see.
 *
 * <p>{@link FrameLayoutSearch} drives register allocation within the {@link RegisterLimits}, and {@link
 * DalvikSelection} emits the machine IR. {@link DalvikAssembler} encodes that, with the opcodes of {@link
 * OpcodeSelector}.
 *
 * <p>Uses {@code ir}, {@code opt}, {@code regalloc}, {@code backend}, {@code backend.mir} and dexlib2.
 */
@NullMarked
package twinvm.translator.backend.dalvik;

import org.jspecify.annotations.NullMarked;
