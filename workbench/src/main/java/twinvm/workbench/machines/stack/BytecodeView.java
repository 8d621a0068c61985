package twinvm.workbench.machines.stack;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.stackvm.opcodes.BytecodeDisassembler;
import twinvm.stackvm.opcodes.JvmOpcodes;
import twinvm.workbench.machines.translated.TranslatedView;
import twinvm.workbench.machines.view.CellAccessAnalysis;
import twinvm.workbench.machines.view.CellAccessAnalysis.CellAccesses;
import twinvm.workbench.machines.view.CodeView;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.machines.view.PassAttribution;
import twinvm.workbench.machines.view.SymbolFormatter;
import twinvm.workbench.machines.view.VariableRange;

/** The tracer's view of JVM bytecode. */
final class BytecodeView implements CodeView {
    private final GuestMethod method;
    private final MethodNode node;
    private final BytecodeDisassembler disassembler;
    private final List<CellAccesses> accesses;
    private final List<InstructionView> instructions = new ArrayList<>();
    private final Map<LabelNode, Integer> labelIndexes = new IdentityHashMap<>();

    private final JvmOpcodes set;
    private final @Nullable TranslatedView translation;

    /** {@code translation} is null if {@code bytecode} is the method's own. */
    BytecodeView(GuestMethod method, MethodBytecode bytecode, JvmOpcodes set, @Nullable TranslatedView translation) {
        this.method = method;
        this.set = set;
        this.translation = translation;
        node = bytecode.node();
        disassembler = new BytecodeDisassembler(bytecode);
        accesses = CellAccessAnalysis.analyze(method.getOwner().getName(), node);
        for (AbstractInsnNode instruction : node.instructions) {
            int index = instructions.size();
            if (instruction instanceof LabelNode label) {
                labelIndexes.put(label, index);
            } else if (instruction.getOpcode() >= 0) {
                instructions.add(describeInstruction(instruction, index, bytecode.offsets()[index]));
            }
        }
    }

    private InstructionView describeInstruction(AbstractInsnNode instruction, int index, int offset) {
        String fullText = disassembler.formatInstruction(index);
        String text = instruction instanceof LdcInsnNode ? fullText : SymbolFormatter.stripOuterClasses(fullText);
        String[] mnemonicAndOperand = text.replaceFirst("^wide ", "").split(" ", 2);
        return new InstructionView(
                Objects.requireNonNull(set.findOpcode(mnemonicAndOperand[0]), text),
                Integer.toString(offset),
                text,
                mnemonicAndOperand.length > 1 ? mnemonicAndOperand[1] : "",
                disassembler.getLine(index),
                translation == null
                        ? InstructionView.formatSite(method.toString(), index)
                        : translation.formatSite(index),
                SymbolFormatter.formatSymbol(instruction),
                accesses.get(index).reads(),
                accesses.get(index).writes());
    }

    @Override
    public int getLocalCount() {
        return node.maxLocals;
    }

    @Override
    public List<InstructionView> getInstructions() {
        return instructions;
    }

    @Override
    public List<VariableRange> getVariables() {
        return Objects.requireNonNullElse(node.localVariables, List.<LocalVariableNode>of()).stream()
                .map(local -> new VariableRange(
                        local.name,
                        local.desc,
                        local.index,
                        getInstructionIndex(local.start),
                        getInstructionIndex(local.end)))
                .toList();
    }

    private int getInstructionIndex(LabelNode label) {
        return labelIndexes.getOrDefault(label, instructions.size());
    }

    @Override
    public PassAttribution getPassAttribution() {
        return translation == null
                ? CodeView.super.getPassAttribution()
                : translation.getPassAttribution(instructions.size());
    }

    @Override
    public List<String> formatExceptionTable() {
        return disassembler.formatHandlers();
    }

    @Override
    public String getTypesBefore(int index) {
        return accesses.get(index).typesBefore();
    }

    @Override
    public String getTypesWritten(int index) {
        return accesses.get(index).typesWritten();
    }

    /** The conservative answer costs nothing here: the reference maps of bytecode include dead locals. */
    @Override
    public boolean hasBranchToEntry() {
        return true;
    }
}
