package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import twinvm.workbench.machines.view.CodeView;
import twinvm.workbench.trace.MachineTrace;

/** Encodes guest bits as trace values, and interns the texts of primitive values. */
final class TraceValuePool {
    static final int NONE = 0;

    private final List<String> texts = new ArrayList<>(List.of(""));
    private final List<Integer> rawValues = new ArrayList<>(List.of(NONE));
    private final Map<String, Integer> indexes = new HashMap<>();
    private final IntUnaryOperator objectIds;

    TraceValuePool(IntUnaryOperator objectIds) {
        this.objectIds = objectIds;
    }

    List<String> getTexts() {
        return texts;
    }

    /** See {@link MachineTrace#rawValues}. */
    List<Integer> getRawValues() {
        return rawValues;
    }

    /**
     * Encodes {@code bits}. {@code type} is the first character of a descriptor, or a cell type of {@link CodeView}.
     */
    int encodeValue(char type, long bits) {
        if (type == 'L' || type == '[') {
            return (int) bits == 0 ? internText("null") : -objectIds.applyAsInt((int) bits);
        }
        if (type == 'Z' || type == 'C') {
            int rawValue = encodeValue('I', bits);
            // The verifier permits any int where a boolean or a char is declared.
            if (Integer.compareUnsigned((int) bits, type == 'Z' ? 1 : Character.MAX_VALUE) > 0) {
                return rawValue;
            }
            int value = internText(formatPrimitive(type, bits));
            rawValues.set(value, rawValue);
            return value;
        }
        return type == CodeView.UNKNOWN ? NONE : internText(formatPrimitive(type, bits));
    }

    static String formatPrimitive(char type, long bits) {
        return switch (type) {
            case 'Z' -> Boolean.toString((int) bits != 0);
            case 'C' -> "'" + (char) bits + "'";
            case 'F' -> Float.toString(Float.intBitsToFloat((int) bits));
            case 'J' -> Long.toString(bits);
            case 'D' -> Double.toString(Double.longBitsToDouble(bits));
            case CodeView.SECOND_HALF -> MachineTrace.SECOND_HALF;
            default -> Integer.toString((int) bits);
        };
    }

    private int internText(String text) {
        return indexes.computeIfAbsent(text, added -> {
            rawValues.add(texts.size());
            texts.add(added);
            return texts.size() - 1;
        });
    }
}
