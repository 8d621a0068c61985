/**
 * Decoded code, in the one form that every machine is executed from. Start at {@link DecodedInstruction}.
 *
 * <p>A machine's decoder emits instructions into a {@link MethodBuilder}, and the {@link CodeSpace} stores them as words:
 *
 * <pre>
 *   | case number | the sink's or control flow's operand | the sources' operands ... | argument list ... |
 * </pre>
 *
 * <p>The {@link InstructionLinker} resolves a symbolic reference when its instruction is first executed. Until then the
 * case number is {@link CodeSpace#EXIT_LOOP}. {@link ExecutionCounters} counts by address.
 *
 * <p>Uses {@code isa} and {@code operations}.
 */
@NullMarked
package twinvm.dispatch.code;

import org.jspecify.annotations.NullMarked;
