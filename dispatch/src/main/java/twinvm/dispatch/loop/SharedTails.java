package twinvm.dispatch.loop;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Label;

/** The labels of the code that the cases of a loop share. Code is generated only for those that are used. */
final class SharedTails {
    /** Fetches the case number at {@code pc} and dispatches on it. */
    final Label dispatchNext = new Label();
    /** Adds the int on the host's operand stack to {@code pc}, and continues at {@link #dispatchNext}. */
    final Label advance = new Label();
    /** Jumps to the target in the instruction's first operand word. */
    final Label jump = new Label();
    /** Jumps to the address on the host's operand stack. */
    final Label jumpToResult = new Label();
    /** Calls the method on the host's operand stack. */
    final Label call = new Label();
    /** Returns the long on the host's operand stack to the guest's caller. */
    final Label returnResult = new Label();
    /** Polls the scheduler after a backward jump, and exits the loop. */
    final Label poll = new Label();
    /** Exits the loop with the trap, or null, on the host's operand stack. */
    final Label exitLoop = new Label();

    private final Set<Label> used = new HashSet<>();

    Label markUsed(Label tail) {
        used.add(tail);
        return tail;
    }

    boolean isUsed(Label tail) {
        return used.contains(tail);
    }
}
