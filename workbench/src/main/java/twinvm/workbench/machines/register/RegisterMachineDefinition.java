package twinvm.workbench.machines.register;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.regvm.dalvik.code.DalvikOpcodes;
import twinvm.regvm.dalvik.input.DexClass;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.runtime.Vm;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.translator.ClassLookup;
import twinvm.translator.SourceMethod;
import twinvm.translator.backend.dalvik.DalvikBackend;
import twinvm.translator.backend.dalvik.TranslatedMethod;
import twinvm.translator.opt.Pass;
import twinvm.translator.pipeline.Translator;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.InputException;
import twinvm.workbench.machines.spi.CodeSource;
import twinvm.workbench.machines.spi.ListedCode;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.spi.TranslationDependencies;
import twinvm.workbench.program.DalvikEntry;

/** The register VM, which executes Dalvik code from the translator or from dex and smali input. */
public final class RegisterMachineDefinition implements MachineDefinition {
    @Override
    public String getName() {
        return "register";
    }

    @Override
    public InstructionSet getInstructionSet() {
        return DalvikOpcodes.INSTANCE;
    }

    @Override
    public boolean takesOptimisationLevel() {
        return true;
    }

    @Override
    public List<Pass> getPasses() {
        return new DalvikBackend().getPasses();
    }

    @Override
    public boolean runsDalvikInput() {
        return true;
    }

    @Override
    public CodeSource createCodeSource(
            Vm vm, @Nullable TranslatorOptions options, TranslationDependencies dependencies, boolean retainsCode) {
        return new DalvikCodeSource(vm, Objects.requireNonNull(options), dependencies, retainsCode);
    }

    @Override
    public ListedCode listCode(
            ClassDefinition owner, MethodNode method, @Nullable TranslatorOptions options, ClassLookup classes) {
        try {
            if (owner instanceof DexClass dex) {
                return DalvikListings.listInput(DalvikEntry.readChecked(() -> dex.readCode(method.name, method.desc)));
            }
            MethodBytecode bytecode = ((BytecodeDefinition) owner).parseBytecode(method.name, method.desc);
            TranslatedMethod translated = new Translator(
                            Objects.requireNonNull(options).withExplain(true), classes)
                    .translate(new SourceMethod(owner.getNode().name, bytecode.node(), bytecode.offsets()));
            return DalvikListings.listTranslation(translated, bytecode.offsets().length);
        } catch (InvalidCodeException e) {
            throw new InputException(owner.getLocation() + ": " + e.getMessage());
        }
    }
}
