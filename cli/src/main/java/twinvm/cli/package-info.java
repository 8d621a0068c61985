/**
 * The {@code twinvm} command. Start at {@link Twinvm}, which converts failures to messages and exit statuses, and
 * {@link Commands}, which lists the subcommands. Each subcommand is one class that reads its options and calls the
 * module that does the work; {@link ExecutionOptions} has the options that they share.
 *
 * <p>Invariant: an option that has no effect is reported, never ignored silently.
 */
@NullMarked
package twinvm.cli;

import org.jspecify.annotations.NullMarked;
