/**
 * Displays a {@link twinvm.workbench.trace.Trace}: {@link StepperPage} in a browser, and {@link TracePrinter} in a
 * terminal.
 */
@NullMarked
package twinvm.lecture.stepper;

import org.jspecify.annotations.NullMarked;
