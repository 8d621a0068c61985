/**
 * Generation of host bytecode, for the switch loop and the template JIT. {@link HiddenClassBuilder} defines a class,
 * and {@link HostAssembler} writes a method of it. {@link LoopAssembler} adds the locals of the switch loop, and
 * {@link StackCache} its view of an operand stack. {@link CallStubs} are methods that generated code calls.
 *
 * <p>Uses the runtime and ASM, and nothing else in this module.
 */
@NullMarked
package twinvm.dispatch.codegen;

import org.jspecify.annotations.NullMarked;
