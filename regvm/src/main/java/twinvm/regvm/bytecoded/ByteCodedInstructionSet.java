package twinvm.regvm.bytecoded;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import twinvm.dispatch.isa.CallingConvention;
import twinvm.dispatch.isa.FrameDisplay;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionFormat;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.regvm.flow.InvalidCodeException;

/**
 * An opcode table whose instructions are an opcode byte and one byte for each operand. A prefix doubles or quadruples
 * the size of all operands of one instruction. Numbers are big-endian.
 *
 * <pre>
 *   | opcode | A | B |      | wide | opcode | A A | B B |      | extra-wide | opcode | A A A A | B B B B |
 * </pre>
 *
 * The arguments arrive in the first registers, and a long or a double takes two. The slot after the frame link is the
 * <em>implicit register</em>, which no field names. It receives a caught exception, and every call overwrites it.
 */
public abstract class ByteCodedInstructionSet extends InstructionSet {
    static final int WIDE = 0;
    static final int EXTRA_WIDE = 1;

    private final Map<String, ByteCodedOpcode> rowsByMnemonic = new HashMap<>();
    private final List<ByteCodedOpcode> rows = new ArrayList<>();

    protected ByteCodedInstructionSet(String name, CallingConvention convention, FrameDisplay frameDisplay) {
        super(name, convention, frameDisplay);
        InstructionFormat prefix = new InstructionFormat("prefix", "op instruction", InstructionFormat.VARIABLE_SIZE);
        addRow(row(WIDE, "wide", prefix, "2 bytes for each operand"), List.of(), "-=");
        addRow(row(EXTRA_WIDE, "extra-wide", prefix, "4 bytes for each operand"), List.of(), "-=");
    }

    /**
     * Adds a row for the next unused opcode value.
     *
     * @param layout a letter for each {@link OperandField}. The sources are in the order of the handler's operands
     * @param types the letters of {@link RegisterKinds#of} for the result and the sources: {@code "I=JJ"} writes an int
     *     and reads two longs. {@code -} is no result, and {@code *} is that of the method in the pool entry
     */
    protected final void row(String mnemonic, String layout, String types, String effect, Handler handler) {
        List<OperandField> fields = new ArrayList<>();
        StringBuilder text = new StringBuilder("op");
        int size = 1;
        boolean hasList = false;
        for (int i = 0; i < layout.length(); i++) {
            OperandField field = OperandField.of(layout.charAt(i));
            fields.add(field);
            text.append(field.text.isEmpty() ? "" : " ").append(field.text);
            size += field.getSize(1);
            hasList |= field.isList();
        }
        InstructionFormat format = new InstructionFormat(
                layout.isEmpty() ? "none" : layout, text.toString(), hasList ? InstructionFormat.VARIABLE_SIZE : size);
        addRow(row(rows.size(), mnemonic, format, effect, handler), List.copyOf(fields), types);
    }

    private void addRow(OpcodeDefinition definition, List<OperandField> fields, String types) {
        ByteCodedOpcode row = new ByteCodedOpcode(definition, fields, types.charAt(0), types.substring(2));
        rows.add(row);
        rowsByMnemonic.put(definition.mnemonic(), row);
    }

    /** The resource {@code cases.txt} beside the subclass. */
    @Override
    public InputStream openCaseProfile() {
        return getClass().getResourceAsStream("cases.txt");
    }

    public final ByteCodedOpcode getRow(String mnemonic) {
        ByteCodedOpcode row = rowsByMnemonic.get(mnemonic);
        if (row == null) {
            throw new IllegalArgumentException("instruction set " + getName() + " has no opcode " + mnemonic);
        }
        return row;
    }

    /** The row of an opcode that is not a prefix. */
    final ByteCodedOpcode getRow(int value) {
        if (value <= EXTRA_WIDE || value >= rows.size()) {
            throw new InvalidCodeException("invalid opcode 0x" + Integer.toHexString(value));
        }
        return rows.get(value);
    }
}
