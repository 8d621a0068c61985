package twinvm.workbench.dexfile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.builder.BuilderInstruction;
import org.jf.dexlib2.builder.MutableMethodImplementation;
import org.jf.dexlib2.iface.ExceptionHandler;
import org.jf.dexlib2.iface.MethodImplementation;
import org.jf.dexlib2.iface.TryBlock;
import org.jf.dexlib2.iface.instruction.DualReferenceInstruction;
import org.jf.dexlib2.iface.instruction.Instruction;
import org.jf.dexlib2.immutable.ImmutableMethodImplementation;
import org.jf.dexlib2.immutable.ImmutableTryBlock;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction21s;

/** Edits assembled code. The translator puts payloads last, so they shift no instruction's index. */
final class CodeEditor {
    /** dexlib2's editor cannot read {@code invoke-polymorphic}, so these reserve its four code units. */
    private static final List<Instruction> PLACEHOLDERS =
            List.copyOf(Collections.nCopies(2, new ImmutableInstruction21s(Opcode.CONST_16, 0, 0)));

    private CodeEditor() {}

    /** {@code replacements} maps an index to an instruction of the same size. */
    static MethodImplementation replaceInstructions(MethodImplementation code, Map<Integer, Instruction> replacements) {
        List<Instruction> instructions = listInstructions(code);
        replacements.forEach(instructions::set);
        return new ImmutableMethodImplementation(
                code.getRegisterCount(), instructions, code.getTryBlocks(), code.getDebugItems());
    }

    /**
     * Inserts an instruction that never throws before the one at {@code index}, whose branches then lead to it. It is
     * left out of every try block, because the handlers expect no edge from there.
     */
    static MethodImplementation insertInstruction(MethodImplementation code, int index, BuilderInstruction inserted) {
        List<Instruction> editable = new ArrayList<>();
        NavigableMap<Integer, Instruction> polymorphicCalls = new TreeMap<>();
        int editorIndex = index;
        List<Instruction> original = listInstructions(code);
        for (int i = 0; i < original.size(); i++) {
            editorIndex = i == index ? editable.size() : editorIndex;
            if (original.get(i) instanceof DualReferenceInstruction call) {
                polymorphicCalls.put(editable.size() + (i < index ? 0 : 1), call);
                editable.addAll(PLACEHOLDERS);
            } else {
                editable.add(original.get(i));
            }
        }
        MutableMethodImplementation editor = new MutableMethodImplementation(new ImmutableMethodImplementation(
                code.getRegisterCount(), editable, code.getTryBlocks(), code.getDebugItems()));
        BuilderInstruction displaced = editor.getInstructions().get(editorIndex);
        editor.replaceInstruction(editorIndex, inserted);
        editor.addInstruction(editorIndex + 1, displaced);
        List<Instruction> instructions = listInstructions(editor); // recomputes the addresses
        polymorphicCalls.descendingMap().forEach((position, call) -> {
            instructions.subList(position, position + PLACEHOLDERS.size()).clear();
            instructions.add(position, call);
        });
        int insertedStart = inserted.getLocation().getCodeAddress();
        List<ImmutableTryBlock> tries = new ArrayList<>();
        for (TryBlock<? extends ExceptionHandler> block : editor.getTryBlocks()) {
            int start = block.getStartCodeAddress();
            int end = start + block.getCodeUnitCount();
            addTryBlock(tries, start, Math.min(end, insertedStart), block);
            addTryBlock(tries, Math.max(start, insertedStart + inserted.getCodeUnits()), end, block);
        }
        return new ImmutableMethodImplementation(code.getRegisterCount(), instructions, tries, editor.getDebugItems());
    }

    private static void addTryBlock(
            List<ImmutableTryBlock> tries, int start, int end, TryBlock<? extends ExceptionHandler> original) {
        if (start < end) {
            tries.add(new ImmutableTryBlock(start, end - start, original.getExceptionHandlers()));
        }
    }

    private static List<Instruction> listInstructions(MethodImplementation code) {
        List<Instruction> instructions = new ArrayList<>();
        code.getInstructions().forEach(instructions::add);
        return instructions;
    }
}
