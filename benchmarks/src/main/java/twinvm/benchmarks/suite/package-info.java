/**
 * The built-in benchmark programs. They are guest code: the VMs load them from twinvm's own jar, and the peers run
 * them on the host. They use nothing of twinvm outside this package.
 *
 * <p>Each has a {@code run()} that does the same work on every call, takes some tens of milliseconds under {@code java
 * -Xint}, and checks its result against the one HotSpot computes.
 */
@NullMarked
package twinvm.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
