package twinvm.regvm.dalvik.code;

import java.util.StringJoiner;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.formatter.DexFormatter;
import org.jf.dexlib2.iface.instruction.DualReferenceInstruction;
import org.jf.dexlib2.iface.instruction.ReferenceInstruction;
import org.jf.dexlib2.iface.instruction.RegisterRangeInstruction;
import org.jf.dexlib2.iface.instruction.VariableRegisterInstruction;
import org.jf.dexlib2.iface.instruction.formats.ArrayPayload;
import org.jf.dexlib2.iface.reference.CallSiteReference;
import org.jf.dexlib2.iface.reference.Reference;
import twinvm.regvm.flow.CatchEntry;

/** Formats Dalvik code in smali's syntax, but with offsets for labels, decimal literals and inline payloads. */
public final class DalvikDisassembler {
    private static final int MAX_LISTED_ELEMENTS = 8;

    private DalvikDisassembler() {}

    /** One line for each instruction, then one for each exception handler. */
    public static String formatMethod(DalvikCode code) {
        StringBuilder listing = new StringBuilder();
        for (int index = 0; index < code.size(); index++) {
            listing.append(formatOffsetAt(code, index) + ": " + formatInstruction(code, index) + "\n");
        }
        for (CatchEntry entry : code.getCatches()) {
            listing.append(entry.type() == null ? ".catchall" : ".catch " + entry.type())
                    .append(" {" + formatOffsetAt(code, entry.start()) + " .. " + formatOffsetAt(code, entry.end())
                            + "} ")
                    .append(formatOffsetAt(code, entry.handler()) + "\n");
        }
        return listing.toString();
    }

    /** One instruction, without its own offset. */
    public static String formatInstruction(DalvikCode code, int index) {
        DalvikInstruction instruction = code.get(index);
        StringJoiner text = new StringJoiner(", ", instruction.getDefinition().mnemonic() + " ", "");
        text.setEmptyValue(instruction.getDefinition().mnemonic());
        addRegisters(instruction, text);
        if (instruction.hasLiteral()) {
            text.add(Long.toString(instruction.getLiteral()));
        }
        if (instruction.encoded() instanceof ReferenceInstruction) {
            text.add(formatReference(instruction.getReference()));
        }
        if (instruction.encoded() instanceof DualReferenceInstruction polymorphic) {
            text.add(formatReference(polymorphic.getReference2()));
        }
        if (instruction.isJump()) {
            text.add(formatOffsetAt(code, code.getTargets(instruction)[0]));
        } else if (instruction.isSwitch()) {
            text.add(formatCases(code, instruction));
        } else if (instruction.opcode() == Opcode.FILL_ARRAY_DATA) {
            text.add(formatElements(code.getArrayData(instruction)));
        }
        return text.toString();
    }

    /** An offset in code units, as {@code dexdump} prints it: four hexadecimal digits. */
    public static String formatOffset(int offset) {
        String digits = Integer.toHexString(offset);
        return "0".repeat(Math.max(0, 4 - digits.length())) + digits;
    }

    /** Names an instruction in an error message. */
    public static String formatLocation(DalvikInstruction instruction) {
        return instruction.getDefinition().mnemonic() + " at " + formatOffset(instruction.offset());
    }

    private static String formatOffsetAt(DalvikCode code, int index) {
        if (index < code.size()) {
            return formatOffset(code.get(index).offset());
        }
        DalvikInstruction last = code.get(code.size() - 1);
        return formatOffset(last.offset() + last.getCodeUnits());
    }

    private static void addRegisters(DalvikInstruction instruction, StringJoiner text) {
        int[] registers = DalvikInstruction.getEncodedRegisters(instruction.encoded());
        if (instruction.encoded() instanceof RegisterRangeInstruction && registers.length > 0) {
            text.add("{v" + registers[0] + " .. v" + registers[registers.length - 1] + "}");
            return;
        }
        boolean braced = instruction.encoded() instanceof VariableRegisterInstruction;
        StringJoiner list = braced ? new StringJoiner(", ", "{", "}") : new StringJoiner(", ");
        for (int register : registers) {
            list.add("v" + register);
        }
        if (list.length() > 0) {
            text.add(list.toString());
        }
    }

    /** A constant pool reference as {@link #formatInstruction} formats it. */
    public static String formatReference(Reference reference) {
        if (reference instanceof CallSiteReference site) {
            return site.getMethodName() + DexDescriptors.of(site.getMethodProto());
        }
        return DexFormatter.INSTANCE.getReference(reference);
    }

    private static String formatCases(DalvikCode code, DalvikInstruction instruction) {
        int[] keys = code.getKeys(instruction);
        int[] targets = code.getTargets(instruction);
        StringJoiner cases = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < keys.length; i++) {
            cases.add(keys[i] + ": " + formatOffsetAt(code, targets[i]));
        }
        return cases.toString();
    }

    private static String formatElements(ArrayPayload data) {
        StringJoiner elements = new StringJoiner(", ", "{", "}");
        int count = data.getArrayElements().size();
        for (Number element : data.getArrayElements().subList(0, Math.min(count, MAX_LISTED_ELEMENTS))) {
            elements.add(element.toString());
        }
        if (count > MAX_LISTED_ELEMENTS) {
            elements.add("... " + count + " in all");
        }
        return elements.toString();
    }
}
