package twinvm.workbench.report;

import java.util.List;
import twinvm.workbench.Comparison;

/** The comparison of one of several programs. All have the same columns, unless one was interrupted. */
public record WorkloadResult(String name, List<String> arguments, Comparison comparison) {}
