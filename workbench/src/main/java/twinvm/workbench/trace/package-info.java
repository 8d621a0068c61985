/**
 * The data model of a recorded run. Start at {@link Trace}; the subpackage {@code recorder} creates one.
 *
 * <p>A <em>position</em> is a point in time: at position p, the first p steps of a {@link MachineTrace} are complete.
 * Mutable state is stored as a list of changes sorted by position, so a viewer can display any position without
 * executing code.
 *
 * <p>A <em>value</em> is an int: 0 for no value, an index into {@link MachineTrace#valueTexts} if positive, and a
 * negated object id if negative.
 *
 * <p>The stepper's scripts read these records as JSON, so a renamed component must be renamed there too.
 */
@NullMarked
package twinvm.workbench.trace;

import org.jspecify.annotations.NullMarked;
