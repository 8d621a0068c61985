/**
 * The reports of {@code compare --html} ({@link ComparisonPage}) and {@code bench --html} ({@link BenchPage}). Apache
 * ECharts renders their charts as SVG.
 */
@NullMarked
package twinvm.lecture.report;

import org.jspecify.annotations.NullMarked;
