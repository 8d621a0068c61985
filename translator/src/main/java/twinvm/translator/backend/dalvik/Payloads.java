package twinvm.translator.backend.dalvik;

import java.util.ArrayList;
import java.util.List;
import org.jf.dexlib2.immutable.instruction.ImmutableArrayPayload;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction;
import org.jf.dexlib2.immutable.instruction.ImmutablePackedSwitchPayload;
import org.jf.dexlib2.immutable.instruction.ImmutableSparseSwitchPayload;
import org.jf.dexlib2.immutable.instruction.ImmutableSwitchElement;
import twinvm.translator.ir.InstructionDetail;

/** The switch and array data payloads that follow a method's instructions. */
final class Payloads {
    private Payloads() {}

    /** {@code offsets} has the distance from the switch to each of its successors, the default first. */
    static ImmutableInstruction ofSwitch(InstructionDetail.SwitchCases cases, int[] offsets) {
        boolean dense = cases.isDense();
        int[] keys = cases.keys();
        List<ImmutableSwitchElement> elements = new ArrayList<>();
        for (int i = 0; i < keys.length; i++) {
            while (dense && keys[0] + elements.size() < keys[i]) {
                elements.add(new ImmutableSwitchElement(keys[0] + elements.size(), offsets[0]));
            }
            elements.add(new ImmutableSwitchElement(keys[i], offsets[cases.successors()[i]]));
        }
        return dense ? new ImmutablePackedSwitchPayload(elements) : new ImmutableSparseSwitchPayload(elements);
    }

    static ImmutableInstruction ofArray(InstructionDetail.ArrayElements elements) {
        List<Number> numbers = new ArrayList<>();
        int unusedBits = Long.SIZE - Byte.SIZE * elements.elementSize();
        for (long value : elements.values()) {
            numbers.add(value << unusedBits >> unusedBits);
        }
        return new ImmutableArrayPayload(elements.elementSize(), numbers);
    }
}
