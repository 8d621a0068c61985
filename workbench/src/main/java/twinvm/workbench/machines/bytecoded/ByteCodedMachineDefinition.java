package twinvm.workbench.machines.bytecoded;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;
import twinvm.regvm.bytecoded.ByteCodedDisassembler;
import twinvm.regvm.bytecoded.ByteCodedInstructionSet;
import twinvm.regvm.bytecoded.ByteCodedMethod;
import twinvm.runtime.Vm;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.translator.ClassLookup;
import twinvm.translator.Origin;
import twinvm.translator.SourceMethod;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.mir.AssemblyCode;
import twinvm.translator.opt.Pass;
import twinvm.translator.pipeline.Pipeline;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.machines.spi.CodeSource;
import twinvm.workbench.machines.spi.ListedCode;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.spi.TranslationDependencies;
import twinvm.workbench.machines.translated.TranslationListings;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.TextWidth;

/** A machine whose code is the output of a back end, assembled for a {@link ByteCodedInstructionSet}. */
public abstract class ByteCodedMachineDefinition implements MachineDefinition {
    private static final int ADDRESS_WIDTH = 4;

    private final Map<String, String> parameterValues;

    /** {@code parameterValues} has those that differ from their defaults. */
    protected ByteCodedMachineDefinition(Map<String, String> parameterValues) {
        this.parameterValues = parameterValues;
    }

    @Override
    public abstract ByteCodedInstructionSet getInstructionSet();

    protected abstract Backend<AssemblyCode> createBackend(Map<String, String> parameters);

    @Override
    public final boolean takesOptimisationLevel() {
        return true;
    }

    @Override
    public final boolean runsDalvikInput() {
        return false;
    }

    @Override
    public final List<Pass> getPasses() {
        return createBackend(parameterValues).getPasses();
    }

    @Override
    public final CodeSource createCodeSource(
            Vm vm, @Nullable TranslatorOptions options, TranslationDependencies dependencies, boolean retainsCode) {
        return new ByteCodedSource(
                MachineDefinition.formatVariant(getName(), parameterValues),
                getInstructionSet(),
                createBackend(parameterValues),
                requireNonNull(options),
                dependencies,
                retainsCode);
    }

    @Override
    public final ListedCode listCode(
            ClassDefinition owner, MethodNode method, @Nullable TranslatorOptions options, ClassLookup classes) {
        MethodBytecode bytecode = ((BytecodeDefinition) owner).parseBytecode(method.name, method.desc);
        SourceMethod source = new SourceMethod(owner.getNode().name, bytecode.node(), bytecode.offsets());
        AssemblyCode translated = new Pipeline<>(
                        createBackend(parameterValues), requireNonNull(options).withExplain(true), classes)
                .translate(source);
        ByteCodedMethod code = AssemblyAdapter.assemble(getInstructionSet(), source, translated, options.verify());
        List<ListedCode.Instruction> instructions = new ArrayList<>();
        for (int index = 0; index < code.size(); index++) {
            Origin origin = translated.getOrigin(index).getOutermost();
            instructions.add(new ListedCode.Instruction(
                    code.getOffset(index),
                    TextWidth.padLeft(ByteCodedDisassembler.formatOffset(code, index), ADDRESS_WIDTH),
                    ByteCodedDisassembler.formatInstruction(code, index),
                    origin.line(),
                    origin.index()));
        }
        return new ListedCode(
                getName(),
                instructions,
                ByteCodedDisassembler.formatCatches(code, UnaryOperator.identity()),
                code.getCodeSize(),
                NumberFormats.formatQuantity(translated.getRegisterCount(), "register"),
                TranslationListings.listRemarks(translated, bytecode.offsets().length),
                TranslationListings.listVariables(
                        translated, register -> ByteCodedDisassembler.formatRegister(code, register)));
    }
}
