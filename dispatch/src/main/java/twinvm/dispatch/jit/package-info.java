/**
 * A template JIT with on-stack replacement and deoptimization: the technique of {@code --dispatch inline}. It
 * concatenates the operations of a hot method or loop into one host method, with their operands as constants, and
 * leaves optimization and machine code to the host JIT. Start at {@link TemplateJit}, which moves
 * between the interpreter and compiled code.
 *
 * <p>The life of a compilation: {@link CompileBroker} takes a hot {@link JitEntryPoint}. A {@link CompilationUnit}
 * selects its {@link Region}, and {@link CallBinder} its direct and inlined calls. {@link TemplateCompiler} generates the
 * code, {@link Tier} has the host compile it, and {@link RecompilationPolicy} replaces it if it is often left.
 *
 * <p>Compiled code keeps frame slots in host locals and makes guest calls as host calls, so the guest's stack is stale
 * while it runs. Invariant: a frame is read only after the {@link Deoptimizer} has written it as the switch loop would
 * have left it. A guard that fails deoptimizes one frame, and a trap deoptimizes all of them. Compiled and interpreted
 * code therefore have the same effects, and it does not matter when the compiler thread finishes.
 *
 * <p>Uses {@code code}, {@code isa}, {@code operations} and {@code codegen}.
 */
@NullMarked
package twinvm.dispatch.jit;

import org.jspecify.annotations.NullMarked;
