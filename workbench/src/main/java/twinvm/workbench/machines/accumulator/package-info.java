/** The definition of the {@code accumulator} machine. */
@NullMarked
package twinvm.workbench.machines.accumulator;

import org.jspecify.annotations.NullMarked;
