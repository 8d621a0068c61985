package twinvm.runtime;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.linking.BytecodeAnalysis;
import twinvm.runtime.management.MemoryNatives;
import twinvm.runtime.management.references.ReferenceNatives;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.io.IoNatives;
import twinvm.runtime.natives.lang.LangNatives;
import twinvm.runtime.natives.linking.LinkingNatives;
import twinvm.runtime.natives.modules.ModuleSystemNatives;
import twinvm.runtime.natives.platform.PlatformNatives;
import twinvm.runtime.natives.reflect.ReflectionNatives;
import twinvm.runtime.natives.threads.ThreadNatives;
import twinvm.runtime.natives.unsafe.UnsafeNatives;
import twinvm.runtime.natives.zip.ZipNatives;

/** Lists every group of natives, and gives each the parts of the VM that it uses. */
final class NativeBinders {
    private NativeBinders() {}

    /** Creates the binders in the order in which they are consulted. This loads no guest class. */
    static List<NativeBinder> createAll(Vm vm) {
        List<NativeBinder> binders = new ArrayList<>();

        // Linking and launch.
        binders.add(new LinkingNatives(vm.getObjects(), vm.getLinker(), vm.getClassInitializer()));
        binders.add(vm.getLauncher().getNatives());

        // Host I/O.
        binders.add(new IoNatives(vm.getHostEnvironment(), vm.getScheduler(), vm.getOffHeapMemory()));

        // Memory management.
        binders.add(new MemoryNatives(vm.getDataAreas(), vm.getHeap(), vm.getScheduler(), vm.getHostEnvironment()));
        binders.add(new ReferenceNatives(vm.getHeap(), vm.getMethodArea(), vm.getScheduler()));

        // Reflection and threads.
        binders.add(new ReflectionNatives(
                vm.getObjects(),
                vm.getLinker(),
                vm.getClassInitializer(),
                vm.getOptions().detailedNullMessages ? vm.getOptions().bytecodeAnalysis : BytecodeAnalysis.NONE));
        binders.add(new ThreadNatives(
                vm.getScheduler(),
                vm.getHostEnvironment(),
                vm.getDataAreas()::checkStackLimit,
                vm.getOptions().maxStackTraceDepth));

        // The remainder of the class library.
        VmOptions options = vm.getOptions();
        binders.add(new LangNatives(
                vm.getMethodArea(),
                vm.getHostEnvironment(),
                options.assertions,
                options.processorCount,
                options.maxStackTraceDepth));
        binders.add(new UnsafeNatives(vm.getOffHeapMemory()));
        binders.add(new ZipNatives(vm.getOffHeapMemory()));
        binders.add(new ModuleSystemNatives(
                vm.getJdkClasses().getBootLayer(),
                vm.getClassPath(),
                vm.getLinker().getUserLoaders()));
        binders.add(new PlatformNatives(options.properties, options.flags, vm.getDataAreas()::getMaxDirectBytes));
        return binders;
    }
}
