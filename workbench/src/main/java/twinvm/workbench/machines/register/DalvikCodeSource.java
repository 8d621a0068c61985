package twinvm.workbench.machines.register;

import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.regvm.dalvik.DalvikBody;
import twinvm.regvm.dalvik.DalvikSource;
import twinvm.regvm.dalvik.DalvikVm;
import twinvm.regvm.dalvik.DexSource;
import twinvm.regvm.dalvik.input.DexClass;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestMethod;
import twinvm.translator.backend.dalvik.TranslatedMethod;
import twinvm.translator.pipeline.Translator;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.machines.spi.GuestClassLookup;
import twinvm.workbench.machines.spi.TranslationDependencies;
import twinvm.workbench.machines.translated.TranslatingCodeSource;
import twinvm.workbench.machines.view.CodeView;
import twinvm.workbench.program.DalvikEntry;

/** The register VM's code source: it translates each method on its first call, unless the input is Dalvik code. */
public final class DalvikCodeSource extends TranslatingCodeSource<DalvikBody> implements DalvikSource {
    private final DexSource dexFiles;

    DalvikCodeSource(Vm vm, TranslatorOptions options, TranslationDependencies dependencies, boolean retainsCode) {
        super(options, dependencies, retainsCode);
        this.dexFiles = new DexSource(vm);
    }

    @Override
    public MachineDescriptor createDescriptor() {
        return DalvikVm.createDescriptor(this);
    }

    @Override
    protected CodeView createCodeView(GuestMethod method, DalvikBody body) {
        return new DalvikView(method, body);
    }

    @Override
    protected DalvikBody createBody(GuestMethod method) {
        return method.getOwner().getDefinition() instanceof DexClass
                ? DalvikEntry.readChecked(() -> dexFiles.getBody(method))
                : super.createBody(method);
    }

    @Override
    protected DalvikBody translateMethod(GuestMethod method, TranslatorOptions options, GuestClassLookup classes) {
        TranslatedMethod translated =
                new Translator(options, classes).translate(GuestClassLookup.toSourceMethod(method));
        return new TranslatedBody(method, translated, classes);
    }
}
