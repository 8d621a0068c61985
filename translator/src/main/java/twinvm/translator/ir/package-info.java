/**
 * The static single assignment form and its analyses. Start at {@link Op} and {@link SsaInstruction}, then read {@link
 * SsaBlock} and {@link SsaMethod}. It names no target opcode: a back end describes itself through {@link TargetInfo}.
 *
 * <p>Exceptions are ordinary edges. An instruction that can throw inside a {@code try} is the first of its block, and
 * the block before it ends in {@link Op#TRY}, which leads either there or to a handler. So a handler never sees the
 * result of the instruction that threw, and dominance and liveness need no special case. {@link SsaVerifier} states the
 * invariants in full.
 *
 * <p>Uses only the root package and ASM.
 */
@NullMarked
package twinvm.translator.ir;

import org.jspecify.annotations.NullMarked;
