/**
 * The target-independent passes. {@link Pass} names them; each is a class with a static {@code run}. {@link
 * ConstantFolding} is a short one to start with. {@link RegionCloning}, {@link DominatingConditions}, {@link IntRange}
 * and {@link MemoryLocation} are their shared utilities and analyses.
 *
 * <p>Invariant: no pass changes the order of exceptions or of class initialization, the result of a floating-point
 * operation, or the sequence of calls, allocations and field stores, which the VMs count to schedule threads. Only
 * escape analysis, which is off by default, removes some of those, and only it relies on classes other than the
 * method's own.
 *
 * <p>Uses {@code ir} and {@code opt.escape}.
 */
@NullMarked
package twinvm.translator.opt;

import org.jspecify.annotations.NullMarked;
