/** The register machines: their opcode tables, decoders and verifiers. */
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module twinvm.regvm {
    requires antlr.runtime;
    requires com.google.common;
    requires dexlib2;
    requires static org.jspecify;
    requires org.objectweb.asm;
    requires org.objectweb.asm.tree;
    requires smali;
    requires twinvm.dispatch;
    requires twinvm.runtime;

    exports twinvm.regvm.bytecoded to
            twinvm.workbench;
    exports twinvm.regvm.flow to
            twinvm.workbench;
    exports twinvm.regvm.accumulator to
            twinvm.workbench;
    exports twinvm.regvm.register256 to
            twinvm.workbench;
    exports twinvm.regvm.dalvik to
            twinvm.workbench;
    exports twinvm.regvm.dalvik.code to
            twinvm.workbench;
    exports twinvm.regvm.dalvik.input to
            twinvm.workbench;
    exports twinvm.regvm.dalvik.verify to
            twinvm.workbench;
}
