package twinvm.workbench.machines.stack;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.runtime.Vm;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.stackvm.opcodes.JvmOpcodes;
import twinvm.translator.ClassLookup;
import twinvm.translator.SourceMethod;
import twinvm.translator.backend.jvm.JvmBackend;
import twinvm.translator.backend.jvm.JvmCode;
import twinvm.translator.opt.Pass;
import twinvm.translator.pipeline.Pipeline;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.machines.spi.CodeSource;
import twinvm.workbench.machines.spi.ListedCode;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.spi.TranslationDependencies;
import twinvm.workbench.machines.translated.TranslationListings;

/** The stack VM on bytecode that the translator has optimized. */
public final class StackOptDefinition implements MachineDefinition {
    static final String NAME = "stack-opt";

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public InstructionSet getInstructionSet() {
        return JvmOpcodes.Optimized.INSTANCE;
    }

    @Override
    public boolean takesOptimisationLevel() {
        return true;
    }

    @Override
    public List<Pass> getPasses() {
        return new JvmBackend().getPasses();
    }

    @Override
    public boolean runsDalvikInput() {
        return false;
    }

    @Override
    public boolean writesClassFiles() {
        return true;
    }

    @Override
    public CodeSource createCodeSource(
            Vm vm, @Nullable TranslatorOptions options, TranslationDependencies dependencies, boolean retainsCode) {
        return new StackOptSource(requireNonNull(options), dependencies, retainsCode);
    }

    @Override
    public ListedCode listCode(
            ClassDefinition owner, MethodNode method, @Nullable TranslatorOptions options, ClassLookup classes) {
        MethodBytecode bytecode = ((BytecodeDefinition) owner).parseBytecode(method.name, method.desc);
        SourceMethod source = new SourceMethod(owner.getNode().name, bytecode.node(), bytecode.offsets());
        JvmCode translated =
                new Pipeline<>(new JvmBackend(), requireNonNull(options).withExplain(true), classes).translate(source);
        MethodNode generated = translated.findGeneratedMethod();
        return StackMachineDefinition.listBytecode(
                generated == null
                        ? bytecode
                        : StackOptSource.encodeMethod(source, generated, options.verify())
                                .get(),
                index -> translated.getOrigin(index).getOutermost().index(),
                TranslationListings.listRemarks(translated, bytecode.offsets().length),
                TranslationListings.listVariables(translated, local -> "local " + local));
    }
}
