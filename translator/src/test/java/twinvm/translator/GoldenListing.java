package twinvm.translator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jf.dexlib2.formatter.DexFormatter;
import org.jf.dexlib2.iface.instruction.FiveRegisterInstruction;
import org.jf.dexlib2.iface.instruction.Instruction;
import org.jf.dexlib2.iface.instruction.OffsetInstruction;
import org.jf.dexlib2.iface.instruction.OneRegisterInstruction;
import org.jf.dexlib2.iface.instruction.ReferenceInstruction;
import org.jf.dexlib2.iface.instruction.RegisterRangeInstruction;
import org.jf.dexlib2.iface.instruction.SwitchPayload;
import org.jf.dexlib2.iface.instruction.ThreeRegisterInstruction;
import org.jf.dexlib2.iface.instruction.TwoRegisterInstruction;
import org.jf.dexlib2.iface.instruction.WideLiteralInstruction;
import org.jf.dexlib2.iface.instruction.formats.ArrayPayload;
import twinvm.translator.backend.dalvik.TranslatedMethod;

/** Translated code as text, one line for each instruction. */
final class GoldenListing {
    private GoldenListing() {}

    static List<String> of(TranslatedMethod method) {
        List<String> lines = new ArrayList<>();
        int address = 0;
        for (Instruction instruction : method.getImplementation().getInstructions()) {
            String operands = String.join(", ", formatOperands(instruction, address));
            lines.add("%3d: %s %s"
                    .formatted(address, instruction.getOpcode().name, operands)
                    .stripTrailing());
            address += instruction.getCodeUnits();
        }
        return lines;
    }

    private static List<String> formatOperands(Instruction instruction, int address) {
        List<String> operands = new ArrayList<>(
                getRegisters(instruction).mapToObj(register -> "v" + register).toList());
        if (instruction instanceof WideLiteralInstruction literal) {
            operands.add("#" + literal.getWideLiteral());
        } else if (instruction instanceof OffsetInstruction jump) {
            operands.add("-> " + (address + jump.getCodeOffset()));
        } else if (instruction instanceof ReferenceInstruction named) {
            operands.add(DexFormatter.INSTANCE.getReference(named.getReference()));
        } else if (instruction instanceof SwitchPayload table) {
            table.getSwitchElements()
                    .forEach(element -> operands.add("%d: %+d".formatted(element.getKey(), element.getOffset())));
        } else if (instruction instanceof ArrayPayload table) {
            operands.add(table.getArrayElements().toString());
        }
        return operands;
    }

    private static IntStream getRegisters(Instruction instruction) {
        if (instruction instanceof FiveRegisterInstruction call) {
            return IntStream.of(
                            call.getRegisterC(),
                            call.getRegisterD(),
                            call.getRegisterE(),
                            call.getRegisterF(),
                            call.getRegisterG())
                    .limit(call.getRegisterCount());
        } else if (instruction instanceof RegisterRangeInstruction call) {
            return IntStream.range(call.getStartRegister(), call.getStartRegister() + call.getRegisterCount());
        } else if (instruction instanceof ThreeRegisterInstruction three) {
            return IntStream.of(three.getRegisterA(), three.getRegisterB(), three.getRegisterC());
        } else if (instruction instanceof TwoRegisterInstruction two) {
            return IntStream.of(two.getRegisterA(), two.getRegisterB());
        }
        return instruction instanceof OneRegisterInstruction one ? IntStream.of(one.getRegisterA()) : IntStream.empty();
    }
}
