/** The stack VM in the workbench: {@link StackMachineDefinition}. It executes bytecode as it is in the class file, and {@link StackOptDefinition} executes it optimized. */
@NullMarked
package twinvm.workbench.machines.stack;

import org.jspecify.annotations.NullMarked;
