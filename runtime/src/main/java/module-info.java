/** Classes, heap, threads, natives and host I/O: all that the machines share. It knows no opcode. */
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module twinvm.runtime {
    requires java.management;
    requires jdk.management;
    requires static org.jspecify;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;
    requires org.objectweb.asm.tree;
    requires twinvm.bootstraps;

    exports twinvm.guest.result to
            twinvm.benchmarks;
    exports twinvm.runtime to
            twinvm.benchmarks,
            twinvm.dispatch,
            twinvm.regvm,
            twinvm.workbench;
    exports twinvm.runtime.cache to
            twinvm.dispatch,
            twinvm.stackvm,
            twinvm.workbench;
    exports twinvm.runtime.classes to
            twinvm.dispatch,
            twinvm.lecture,
            twinvm.regvm,
            twinvm.stackvm,
            twinvm.workbench;
    exports twinvm.runtime.classfile to
            twinvm.regvm,
            twinvm.stackvm,
            twinvm.workbench;
    exports twinvm.runtime.flags to
            twinvm.lecture,
            twinvm.workbench;
    exports twinvm.runtime.heap to
            twinvm.dispatch,
            twinvm.lecture,
            twinvm.workbench;
    exports twinvm.runtime.hostio to
            twinvm.benchmarks,
            twinvm.workbench;
    exports twinvm.runtime.launch to
            twinvm.workbench;
    exports twinvm.runtime.linking to
            twinvm.dispatch,
            twinvm.regvm,
            twinvm.stackvm,
            twinvm.workbench;
    exports twinvm.runtime.management to
            twinvm.workbench;
    exports twinvm.runtime.management.options to
            twinvm.workbench;
    exports twinvm.runtime.modules to
            twinvm.workbench;
    exports twinvm.runtime.natives to
            twinvm.dispatch,
            twinvm.workbench;
    exports twinvm.runtime.objects to
            twinvm.dispatch,
            twinvm.workbench;
    exports twinvm.runtime.offheap to
            twinvm.workbench;
    exports twinvm.runtime.ops to
            twinvm.dispatch,
            twinvm.workbench;
    exports twinvm.runtime.threads to
            twinvm.dispatch,
            twinvm.regvm,
            twinvm.stackvm,
            twinvm.workbench;
    exports twinvm.runtime.trap to
            twinvm.dispatch,
            twinvm.regvm,
            twinvm.stackvm,
            twinvm.workbench;

    // HostSignals finds sun.misc.Signal by reflection.
    requires jdk.unsupported;
}
