package twinvm.workbench.timing;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.NondeterminismSource;

/** Compares the successive calls of one VM with the reference run. */
public final class ResultCheck {
    private final @Nullable ReferenceRun reference;
    private long callCount;

    /** With a null {@code reference} it only counts the calls. */
    ResultCheck(@Nullable ReferenceRun reference) {
        this.reference = reference;
    }

    /** The check for a peer; null if the program's result depends on what that JVM chooses for itself. */
    public static @Nullable ResultCheck forPeer(ReferenceRun reference) {
        return reference.isDeterministic() ? new ResultCheck(reference) : null;
    }

    boolean hasReference() {
        return reference != null;
    }

    public boolean isFirstCall() {
        return callCount == 0;
    }

    /** Throws a {@link WrongResultException} unless the next call may have this result. */
    public void checkResult(CallResult actual) {
        callCount++;
        if (reference == null || (callCount > 1 && !reference.repeatable())) {
            return;
        }
        CallResult expected =
                callCount == 1 ? reference.result() : reference.result().withoutObjectHash();
        if (!actual.equals(expected)) {
            String cause = NondeterminismSource.formatClause(
                    reference.nondeterminismSources().stream().filter(NondeterminismSource::dependsOnVm));
            throw new WrongResultException("wrong result: call " + callCount + " " + actual.describeDifference(expected)
                    + ", compared with the reference run on " + reference.label()
                    + (cause == null ? "" : ". Likely cause: " + cause));
        }
    }
}
