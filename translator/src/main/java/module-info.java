/** Translates JVM bytecode to the code of other machines, by way of SSA form. */
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module twinvm.translator {
    requires baksmali;
    requires com.google.common;
    requires dexlib2;
    requires static org.jspecify;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;
    requires org.objectweb.asm.tree;
    requires twinvm.bootstraps;

    exports twinvm.translator to
            twinvm.workbench;
    exports twinvm.translator.backend to
            twinvm.workbench;
    exports twinvm.translator.backend.mir to
            twinvm.workbench;
    exports twinvm.translator.backend.dalvik to
            twinvm.workbench;
    exports twinvm.translator.backend.jvm to
            twinvm.workbench;
    exports twinvm.translator.backend.accumulator to
            twinvm.workbench;
    exports twinvm.translator.backend.register256 to
            twinvm.workbench;
    exports twinvm.translator.desugar to
            twinvm.cli,
            twinvm.workbench;
    exports twinvm.translator.dexfile to
            twinvm.workbench;
    exports twinvm.translator.ir to
            twinvm.workbench;
    exports twinvm.translator.opt to
            twinvm.workbench;
    exports twinvm.translator.pipeline to
            twinvm.cli,
            twinvm.lecture,
            twinvm.workbench;
}
