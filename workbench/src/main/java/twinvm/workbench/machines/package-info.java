/**
 * The registry of machines. Start at {@link Machines}, which maps each {@link twinvm.workbench.Machine} to its {@link
 * twinvm.workbench.machines.spi.MachineDefinition}.
 *
 * <p>Invariant: no other code tests which machine it has; it queries the definition. A new machine is a subpackage that
 * implements the definition, a constant of {@code Machine}, and a case in {@link
 * Machines#get(twinvm.workbench.Machine)}.
 *
 * <p>Uses {@code program}, and its subpackages.
 */
@NullMarked
package twinvm.workbench.machines;

import org.jspecify.annotations.NullMarked;
