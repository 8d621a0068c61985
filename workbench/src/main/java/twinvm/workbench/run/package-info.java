/**
 * One execution of a program. Start at {@link Execution}: {@link GuestFlags} become VM options, {@link MeteredVm} boots
 * the VM, {@code main} runs, and {@link CountsAggregator} converts the counters to a {@link twinvm.workbench.Run}.
 *
 * <p>Invariant: counts exclude the boot.
 *
 * <p>Uses {@code machines} and the packages below it.
 */
@NullMarked
package twinvm.workbench.run;

import org.jspecify.annotations.NullMarked;
