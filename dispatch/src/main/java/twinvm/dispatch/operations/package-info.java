/**
 * What instructions compute, wherever their operands are. {@code iadd} and {@code add-int} are both
 * {@link Operation#ADD_INT}, which {@link ArithmeticOperations#addInt} implements. One takes its operands from the
 * stack and the other from registers. That difference is what twinvm measures, so it is the only one that machines have.
 *
 * <p>An operation is a static method whose body is one expression without a branch. It is never called:
 * {@link OperationTemplate} copies its bytecode into the switch loop, into superinstructions and into compiled code. The
 * type of a parameter determines its {@link ParameterRole}. A reference is an {@code int}, and so is a float that is
 * only moved.
 *
 * <p>Invariant: an operation that traps has had no effect, so its instruction can be restarted.
 *
 * <p>Uses the runtime, and nothing else in this module.
 */
@NullMarked
package twinvm.dispatch.operations;

import org.jspecify.annotations.NullMarked;
