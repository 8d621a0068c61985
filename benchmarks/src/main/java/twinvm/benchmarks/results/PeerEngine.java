package twinvm.benchmarks.results;

import java.util.Optional;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.text.EnumNames;

/** The VM of an installed JDK, whose version is {@code jdk}. */
public record PeerEngine(Mode mode, String jdk) implements BenchmarkEngine {
    /** How the JDK executes bytecode. */
    public enum Mode {
        /** HotSpot's template interpreter, to which every speed is relative. */
        XINT("-Xint", "java -Xint"),
        /** OpenJDK's portable C++ interpreter. */
        ZERO("-zero", "java -zero"),
        /** HotSpot with its compilers. */
        JIT("-Xmixed", "java (JIT)");

        private final String launcherOption;
        private final String label;

        Mode(String launcherOption, String label) {
            this.launcherOption = launcherOption;
            this.label = label;
        }

        public String getLauncherOption() {
            return launcherOption;
        }
    }

    @Override
    public String getLabel() {
        return mode.label + " " + jdk;
    }

    @Override
    public boolean canRun(OpenProgram program) {
        return !program.isDalvik();
    }

    @Override
    public boolean usesHostJit() {
        return mode == Mode.JIT;
    }

    @Override
    public Optional<BenchmarkEngine> findBaselineEngine() {
        return Optional.empty();
    }

    @Override
    public Key toKey() {
        return new Key(EnumNames.toCamelCase(mode), null, null, jdk);
    }
}
