/** The operations, the machine descriptor, and the three dispatch techniques. */
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module twinvm.dispatch {
    requires static org.jspecify;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;
    requires org.objectweb.asm.tree;
    requires org.objectweb.asm.tree.analysis;
    requires twinvm.runtime;

    exports twinvm.dispatch.code to
            twinvm.workbench;
    exports twinvm.dispatch.interpreter to
            twinvm.workbench;
    exports twinvm.dispatch.isa to
            twinvm.cli,
            twinvm.lecture,
            twinvm.regvm,
            twinvm.stackvm,
            twinvm.workbench;
    exports twinvm.dispatch.loop to
            twinvm.cli;
    exports twinvm.dispatch.operations to
            twinvm.lecture,
            twinvm.regvm,
            twinvm.stackvm,
            twinvm.workbench;
    exports twinvm.dispatch.profiling to
            twinvm.workbench;
}
