package twinvm.workbench.listing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import twinvm.translator.ir.SsaPrinter;
import twinvm.translator.pipeline.StageObserver;
import twinvm.workbench.InputException;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.text.TextWidth;

/** Collects a method's SSA form at the requested stages, as text or as a Graphviz graph. */
public final class StageDump implements StageObserver {
    /** Selects every stage that changed the method. */
    public static final String ALL = "all";

    /** Selects the input of the back end. */
    public static final String LAST = "last";

    private final String requestedStage;
    private final boolean graph;
    private final List<Stage> stages = new ArrayList<>();

    private record Stage(String name, String form) {}

    /** {@code requestedStage} is {@link #ALL}, {@link #LAST}, {@link #BUILD_SSA} or a pass. */
    public StageDump(String requestedStage, boolean graph) {
        List<String> known = new ArrayList<>(List.of(ALL, LAST, BUILD_SSA));
        known.addAll(Machines.listPassNames());
        if (!known.contains(requestedStage)) {
            throw new InputException(
                    "There is no stage '" + requestedStage + "'. Choose from: " + String.join(", ", known));
        }
        this.requestedStage = requestedStage;
        this.graph = graph;
    }

    @Override
    public void onStageCompleted(String stage, SsaPrinter ssa) {
        if (requestedStage.equals(ALL) || requestedStage.equals(LAST) || requestedStage.equals(stage)) {
            String form = graph ? ssa.toGraphviz() : ssa.toText();
            if (!requestedStage.equals(ALL)) {
                stages.clear(); // a pass can run more than once
            }
            if (stages.isEmpty() || !stages.getLast().form().equals(form)) {
                stages.add(new Stage(stage, form));
            }
        }
    }

    /** The collected forms, each under a heading that is a comment to Graphviz. */
    public String formatStages(String method) {
        if (stages.isEmpty()) {
            return formatHeading(method + " did not pass through " + requestedStage + "; try --opt full");
        }
        return stages.stream()
                .map(stage -> formatHeading(method + " after " + stage.name())
                        + stage.form().stripTrailing() + "\n")
                .collect(Collectors.joining("\n"));
    }

    private static String formatHeading(String text) {
        return "// " + TextWidth.escapeControls(text) + "\n";
    }
}
