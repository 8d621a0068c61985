package twinvm.cli;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Option;
import twinvm.workbench.machines.Machines;

/** {@code --passes}, for every command that translates. */
final class PassOptions {
    @Option(
            names = "--passes",
            paramLabel = "+PASS,-PASS",
            hideParamSyntax = true,
            split = ",",
            completionCandidates = PassNames.class,
            description = "Switch passes on (+) or off (-): ${COMPLETION-CANDIDATES}.")
    List<String> switches = new ArrayList<>();

    /** The names, for help and completion. */
    static final class PassNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Machines.listPassNames().iterator();
        }
    }
}
