/**
 * The machine-independent form in which the tracer reads a method's code. Start at {@link CodeView}, which each machine
 * implements in its own package. {@link CellAccessAnalysis} and {@link SymbolFormatter} describe source bytecode, which is
 * the input of every machine. Uses no machine's own classes.
 */
@NullMarked
package twinvm.workbench.machines.view;

import org.jspecify.annotations.NullMarked;
