package twinvm.workbench.machines.stack;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.runtime.Vm;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.stackvm.opcodes.BytecodeDisassembler;
import twinvm.stackvm.opcodes.JvmOpcodes;
import twinvm.translator.ClassLookup;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.machines.spi.CodeSource;
import twinvm.workbench.machines.spi.ListedCode;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.spi.TranslationDependencies;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.TextWidth;

/** The stack VM, which executes the bytecode of class files without translation. */
public final class StackMachineDefinition implements MachineDefinition {
    private static final int ADDRESS_WIDTH = 4;

    @Override
    public String getName() {
        return "stack";
    }

    @Override
    public InstructionSet getInstructionSet() {
        return JvmOpcodes.INSTANCE;
    }

    @Override
    public boolean takesOptimisationLevel() {
        return false;
    }

    @Override
    public boolean runsDalvikInput() {
        return false;
    }

    @Override
    public CodeSource createCodeSource(
            Vm vm, @Nullable TranslatorOptions options, TranslationDependencies dependencies, boolean retainsCode) {
        return new BytecodeSource();
    }

    @Override
    public ListedCode listCode(
            ClassDefinition owner, MethodNode method, @Nullable TranslatorOptions options, ClassLookup classes) {
        MethodBytecode bytecode = ((BytecodeDefinition) owner).parseBytecode(method.name, method.desc);
        return listBytecode(bytecode, index -> index, List.of(), List.of());
    }

    /** {@code sourceIndexes} maps the index of an instruction to that of its source in the class file. */
    static ListedCode listBytecode(
            MethodBytecode bytecode, IntUnaryOperator sourceIndexes, List<String> remarks, List<String> variables) {
        BytecodeDisassembler text = new BytecodeDisassembler(bytecode);
        List<ListedCode.Instruction> instructions = new ArrayList<>();
        for (int index = 0; index < bytecode.offsets().length; index++) {
            int offset = bytecode.offsets()[index];
            String address = TextWidth.padLeft(Integer.toString(offset), ADDRESS_WIDTH);
            instructions.add(new ListedCode.Instruction(
                    offset,
                    address,
                    text.formatInstruction(index),
                    text.getLine(index),
                    sourceIndexes.applyAsInt(index)));
        }
        String frame = NumberFormats.formatQuantity(bytecode.node().maxLocals, "local") + " and "
                + NumberFormats.formatQuantity(bytecode.node().maxStack, "stack slot");
        return new ListedCode("JVM", instructions, text.formatHandlers(), bytecode.length(), frame, remarks, variables);
    }
}
