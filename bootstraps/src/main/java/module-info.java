/** Writes out, as plain bytecode, what the bootstrap methods of javac do. */
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module twinvm.bootstraps {
    requires static org.jspecify;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;
    requires org.objectweb.asm.tree;
    requires org.objectweb.asm.tree.analysis;

    exports twinvm.bootstraps to
            twinvm.runtime,
            twinvm.stackvm,
            twinvm.translator;
}
