package twinvm.workbench.machines.view;

import java.util.List;
import org.objectweb.asm.Type;

/**
 * A method's code, with the data flow that the tracer needs to display its frames. A frame is a sequence of
 * {@linkplain twinvm.dispatch.isa.FrameDisplay cells}. Slots are untyped, so the view gives each cell's type as one
 * character: {@code I}, {@code F}, {@code J}, {@code D}, {@code L}, {@link #UNKNOWN} or {@link #SECOND_HALF}. An
 * int that is known to be a boolean or a char has the type {@code Z} or {@code C}.
 */
public interface CodeView {
    /** The type of a cell that holds no usable value. */
    char UNKNOWN = '?';

    /** The type of the second cell of a long or a double. */
    char SECOND_HALF = '-';

    /** Returns the number of cells that are locals or registers. Any operand stack follows them. */
    int getLocalCount();

    List<InstructionView> getInstructions();

    List<VariableRange> getVariables();

    default PassAttribution getPassAttribution() {
        return PassAttribution.NONE;
    }

    /** Returns one string for each entry of the exception table. */
    List<String> formatExceptionTable();

    /** Returns the type of each cell that is in use before the instruction at {@code index}. */
    String getTypesBefore(int index);

    /** Returns the type of each of the {@link InstructionView#writes} of the instruction at {@code index}. */
    String getTypesWritten(int index);

    /** Whether a branch may lead to the first instruction, so that a frame at that instruction may not be new. */
    boolean hasBranchToEntry();

    /** Sets the types of the boolean and char parameters in {@code descriptor}, which end before the cell {@code end}. */
    static void markNarrowParameters(StringBuilder cellTypes, String descriptor, int end) {
        int cell = end;
        for (Type parameter : List.of(Type.getArgumentTypes(descriptor)).reversed()) {
            cell -= parameter.getSize();
            char type = parameter.getDescriptor().charAt(0);
            if (isNarrow(type)) {
                cellTypes.setCharAt(cell, type);
            }
        }
    }

    static boolean isNarrow(char type) {
        return type == 'Z' || type == 'C';
    }

    static boolean isWide(char type) {
        return type == 'J' || type == 'D';
    }
}
