/**
 * The register VM in the workbench. Start at {@link RegisterMachineDefinition}. {@link DalvikCodeSource} connects the
 * translator to the VM, neither of which depends on the other.
 */
@NullMarked
package twinvm.workbench.machines.register;

import org.jspecify.annotations.NullMarked;
