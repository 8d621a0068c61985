package twinvm.workbench.text;

/** The forms in which a report can be printed. */
public enum ReportFormat {
    TEXT,
    JSON,
    CSV,
    MARKDOWN,
    LATEX
}
