/**
 * Teaching material: the stepper ({@code stepper}), charts of comparisons and benchmarks ({@code report}), and the
 * lessons ({@code lesson}). All use {@link MessageCatalog} for localized text and {@code page} to generate HTML files.
 *
 * <p>The pages' scripts and styles are in {@code src/main/resources/twinvm/lecture/web}. Neither they nor the Java code
 * name a machine or a collector: they read descriptors, and look up display names by message key.
 */
@NullMarked
package twinvm.lecture;

import org.jspecify.annotations.NullMarked;
