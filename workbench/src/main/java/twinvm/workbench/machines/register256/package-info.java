/** The {@code register256} machine in the workbench: {@link Register256Definition}. */
@NullMarked
package twinvm.workbench.machines.register256;

import org.jspecify.annotations.NullMarked;
