/**
 * Converts bytecode to SSA form. Start at {@link SsaBuilder}.
 *
 * <p>{@link BytecodeLowering} expands what the target has no instruction for, and {@link BytecodeBlockMap} finds the
 * basic blocks and live locals. {@link SsaBuilder} then interprets each block once on a frame of SSA values, with
 * {@link InstructionReader} giving the effect of each instruction. {@link KeepAliveBuilder} adds the uses that keep
 * dead references reachable.
 *
 * <p>Malformed bytecode throws IllegalArgumentException. Uses {@code ir}.
 */
@NullMarked
package twinvm.translator.frontend;

import org.jspecify.annotations.NullMarked;
