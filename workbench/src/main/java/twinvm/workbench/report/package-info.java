/**
 * Formats a {@link twinvm.workbench.Comparison} or a {@link twinvm.workbench.Run}. Start at {@link ComparisonReport},
 * which selects text, Markdown, CSV or JSON.
 *
 * <p>Invariant: JSON keys and CSV columns are added, but never renamed, removed or reordered.
 *
 * <p>Uses {@code machines} and the packages below it.
 */
@NullMarked
package twinvm.workbench.report;

import org.jspecify.annotations.NullMarked;
