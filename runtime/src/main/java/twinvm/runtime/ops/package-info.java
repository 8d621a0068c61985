/**
 * The semantics of instructions, written once for every instruction set. An engine fetches the operands from the
 * operand stack or from registers, and then calls one of these methods. Start at {@link Arithmetic} and {@link ArrayOps}.
 * Stores to fields are scheduling events, so they are in {@code threads.FieldStores}.
 *
 * <p>The host JIT inlines these methods into every interpreter and counts their bytes against a fixed budget. They are
 * therefore small and flat, with each exception created in a separate method.
 *
 * <p>Uses {@code classes}, {@code heap} and {@code trap}.
 */
@NullMarked
package twinvm.runtime.ops;

import org.jspecify.annotations.NullMarked;
