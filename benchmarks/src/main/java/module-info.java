/** The JMH benchmarks of {@code twinvm bench}. */
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module twinvm.benchmarks {
    requires com.fasterxml.jackson.annotation;
    requires commons.math3;
    requires java.management;
    requires jmh.core;
    requires static org.jspecify;
    requires org.objectweb.asm;
    requires org.objectweb.asm.tree;
    requires tools.jackson.core;
    requires tools.jackson.databind;
    requires twinvm.runtime;
    requires twinvm.workbench;

    exports twinvm.benchmarks to
            twinvm.cli;
    exports twinvm.benchmarks.plan to
            twinvm.cli;
    exports twinvm.benchmarks.report to
            twinvm.cli;
    exports twinvm.benchmarks.results to
            twinvm.cli;
}
