/** The stack machine: the opcode table, decoder and verifier of JVM bytecode. */
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module twinvm.stackvm {
    requires static org.jspecify;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;
    requires org.objectweb.asm.tree;
    requires org.objectweb.asm.tree.analysis;
    requires twinvm.bootstraps;
    requires twinvm.dispatch;
    requires twinvm.runtime;

    exports twinvm.stackvm to
            twinvm.workbench;
    exports twinvm.stackvm.decode to
            twinvm.workbench;
    exports twinvm.stackvm.opcodes to
            twinvm.workbench;
    exports twinvm.stackvm.verify to
            twinvm.workbench;
}
