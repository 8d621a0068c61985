package twinvm.workbench.text;

import java.util.List;

/**
 * A statement of a report, independent of its markup.
 *
 * @param lines quoted text, such as the guest's output
 * @param isWarning whether it reports a failure, or a reason to distrust the metrics
 */
public record Paragraph(String sentence, List<String> lines, boolean isWarning) {}
