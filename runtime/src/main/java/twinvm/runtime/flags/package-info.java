/**
 * Command-line flags in HotSpot's syntax, without their meanings. A {@link twinvm.runtime.flags.FlagSet} holds the
 * flags of one command line, and {@link twinvm.runtime.flags.Flag} parses a value.
 *
 * <p>Invariant: no flag is silently ignored. The component that implements a flag takes it out of the set, {@link
 * twinvm.runtime.flags.NoOpFlags} takes those that cannot change a result, and any that remains is an error.
 *
 * <p>The package uses nothing else in the runtime.
 */
@NullMarked
package twinvm.runtime.flags;

import org.jspecify.annotations.NullMarked;
