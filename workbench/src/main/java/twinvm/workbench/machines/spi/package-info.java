/**
 * What each machine implements for the workbench. Start at {@link MachineDefinition}. It creates one {@link CodeSource}
 * for each VM, and a {@link ListedCode} for each method of a listing. Uses no machine's own classes.
 */
@NullMarked
package twinvm.workbench.machines.spi;

import org.jspecify.annotations.NullMarked;
