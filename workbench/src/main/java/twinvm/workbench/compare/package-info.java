/**
 * Runs one program in several configurations and compares the results. Start at {@link ComparisonRunner}. {@link
 * ReplaySession} makes the counted runs, and {@link OutputComparator} finds their first difference.
 *
 * <p>Invariant: only the first run performs host I/O; the others replay it.
 *
 * <p>Uses {@code timing}, {@code host} and the packages below them.
 */
@NullMarked
package twinvm.workbench.compare;

import org.jspecify.annotations.NullMarked;
