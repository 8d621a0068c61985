/**
 * The exceptions through which running guest code requests a service of the VM. Start at {@link Trap};
 * {@code threads.TrapHandler} handles each kind.
 *
 * <p>Invariant: objects move, stacks grow and threads switch only between instructions. Code that needs any of these
 * throws a trap <em>before it has had a side effect</em>, and its instruction is restarted afterwards. So an operation
 * or a native may keep guest references in host variables from its start to its end. The one trap that does
 * not restart is that of a backward jump at the end of a time slice: execution resumes at its target.
 *
 * <p>Uses nothing else in the runtime.
 */
@NullMarked
package twinvm.runtime.trap;

import org.jspecify.annotations.NullMarked;
