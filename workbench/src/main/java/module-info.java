/** The Java API. Its other packages serve twinvm's own commands, and are exported to those alone. */
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module twinvm.workbench {
    requires com.google.common;
    requires commons.math3;
    requires dexlib2;
    requires java.compiler;
    requires java.management;
    requires jdk.compiler;
    requires static org.jspecify;
    requires org.objectweb.asm;
    requires org.objectweb.asm.tree;
    requires org.objectweb.asm.tree.analysis;
    requires tools.jackson.core;
    requires twinvm.dispatch;
    requires twinvm.regvm;
    requires twinvm.runtime;
    requires twinvm.stackvm;
    requires twinvm.translator;

    exports twinvm.workbench;
    exports twinvm.workbench.compare to
            twinvm.cli;
    exports twinvm.workbench.dexfile to
            twinvm.cli;
    exports twinvm.workbench.files to
            twinvm.benchmarks,
            twinvm.cli,
            twinvm.lecture;
    exports twinvm.workbench.host to
            twinvm.benchmarks,
            twinvm.cli;
    exports twinvm.workbench.jarfile to
            twinvm.cli;
    exports twinvm.workbench.listing to
            twinvm.cli,
            twinvm.lecture;
    exports twinvm.workbench.machines to
            twinvm.benchmarks,
            twinvm.cli,
            twinvm.lecture;
    exports twinvm.workbench.machines.spi to
            twinvm.benchmarks,
            twinvm.cli,
            twinvm.lecture;
    exports twinvm.workbench.machines.view to
            twinvm.lecture;
    exports twinvm.workbench.program to
            twinvm.benchmarks,
            twinvm.cli,
            twinvm.lecture;
    exports twinvm.workbench.report to
            twinvm.cli,
            twinvm.lecture;
    exports twinvm.workbench.run to
            twinvm.benchmarks,
            twinvm.cli,
            twinvm.lecture;
    exports twinvm.workbench.text to
            twinvm.benchmarks,
            twinvm.cli,
            twinvm.lecture;
    exports twinvm.workbench.timing to
            twinvm.benchmarks,
            twinvm.cli;
    exports twinvm.workbench.trace to
            twinvm.cli,
            twinvm.lecture;
    exports twinvm.workbench.trace.recorder to
            twinvm.cli,
            twinvm.lecture;
}
