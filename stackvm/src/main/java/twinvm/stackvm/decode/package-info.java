/**
 * Prepares JVM bytecode for execution. Start at {@link BytecodeDecoder}, which emits each instruction's handler and
 * operands. {@link BytecodeMetadata} computes the reference maps for the collector.
 *
 * <p>A frame is the local variables, the frame link (the caller's frame and return address), and the operand stack. A
 * long or double takes two slots, and its value is in the first.
 *
 * <p>Uses {@code opcodes}. The code must be verified or trusted.
 */
@NullMarked
package twinvm.stackvm.decode;

import org.jspecify.annotations.NullMarked;
