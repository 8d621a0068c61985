package twinvm.benchmarks.report;

import java.util.List;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.ResultAnalysis;

/** The ratios that the JSON and CSV forms give for an engine, under the names that both use. */
final class Ratios {
    static final List<String> NAMES = List.of(
            "speedOverXint", "speedOverStack", "instructionsOverStack", "dispatchesOverStack", "speedOverBaseline");

    private Ratios() {}

    /** A series for each of {@link #NAMES}; one that does not apply is empty. */
    static List<ResultAnalysis.Series> of(BenchReport report, BenchmarkEngine engine) {
        ResultAnalysis analysis = report.getAnalysis();
        return List.of(
                analysis.computeSpeedOverXint(engine),
                analysis.computeSpeedup(engine),
                analysis.computeInstructionRatio(engine),
                analysis.computeDispatchRatio(engine),
                report.computeSpeedupOverBaseline(engine));
    }
}
