package twinvm.workbench.machines.view;

/**
 * The source variable {@code name} is in {@code cell} before each instruction whose index is in {@code [start, end)}. An
 * empty range gives a cell that may hold the variable at a source position between two instructions.
 *
 * @param descriptor its declared type
 */
public record VariableRange(String name, String descriptor, int cell, int start, int end) {
    /** Returns a copy that ends before the instruction at {@code index}. */
    public VariableRange withEnd(int index) {
        return new VariableRange(name, descriptor, cell, start, index);
    }
}
