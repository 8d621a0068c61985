/** The HTML stepper, reports and lessons. */
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module twinvm.lecture {
    requires com.fasterxml.jackson.annotation;
    requires com.samskivert.jmustache;
    requires org.commonmark;
    requires static org.jspecify;
    requires tools.jackson.databind;
    requires twinvm.dispatch;
    requires twinvm.runtime;
    requires twinvm.translator;
    requires twinvm.workbench;

    exports twinvm.lecture to
            twinvm.cli;
    exports twinvm.lecture.lesson to
            twinvm.cli;
    exports twinvm.lecture.report to
            twinvm.cli;
    exports twinvm.lecture.stepper to
            twinvm.cli;
}
