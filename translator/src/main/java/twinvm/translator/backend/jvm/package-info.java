/**
 * Lowers SSA form back to JVM bytecode. Start at {@link JvmBackend}. Every value first gets a store and a load for each
 * use; {@link StackScheduler} then removes those of the values that can stay on the operand stack.
 */
@NullMarked
package twinvm.translator.backend.jvm;

import org.jspecify.annotations.NullMarked;
