package twinvm.workbench.machines.translated;

import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import twinvm.translator.OptimizationRemark;
import twinvm.translator.backend.TranslatedCode;

/** The parts of a {@link twinvm.workbench.machines.spi.ListedCode} that come from the translator. */
public final class TranslationListings {
    private TranslationListings() {}

    /** One remark, which may be empty, for each of the method's {@code bytecodeCount} bytecode instructions. */
    public static List<String> listRemarks(TranslatedCode translated, int bytecodeCount) {
        return translated.getRemarks().isEmpty()
                ? Collections.nCopies(bytecodeCount, "")
                : translated.getRemarks().stream()
                        .map(TranslationListings::formatRemark)
                        .toList();
    }

    public static List<String> listVariables(TranslatedCode translated, IntFunction<String> registerNames) {
        return translated.getVariables().stream()
                .map(variable -> variable.name() + " in " + registerNames.apply(variable.register()))
                .distinct()
                .toList();
    }

    /** An instruction that no pass changed needs no remark: the listing shows its translation beside it. */
    private static String formatRemark(OptimizationRemark remark) {
        if (remark.pass().isEmpty()) {
            return remark.instructions().isEmpty() ? remark.outcome() : "";
        }
        return remark.outcome() + " (" + remark.pass() + ")";
    }
}
