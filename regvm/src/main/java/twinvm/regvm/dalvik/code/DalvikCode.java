package twinvm.regvm.dalvik.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jf.dexlib2.Format;
import org.jf.dexlib2.ReferenceType;
import org.jf.dexlib2.iface.ExceptionHandler;
import org.jf.dexlib2.iface.MethodImplementation;
import org.jf.dexlib2.iface.TryBlock;
import org.jf.dexlib2.iface.debug.DebugItem;
import org.jf.dexlib2.iface.instruction.Instruction;
import org.jf.dexlib2.iface.instruction.OffsetInstruction;
import org.jf.dexlib2.iface.instruction.SwitchElement;
import org.jf.dexlib2.iface.instruction.SwitchPayload;
import org.jf.dexlib2.iface.instruction.formats.ArrayPayload;
import org.jf.dexlib2.iface.instruction.formats.UnknownInstruction;
import org.jf.dexlib2.iface.reference.CallSiteReference;
import twinvm.regvm.flow.CatchEntry;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.regvm.flow.RegisterCode;

/** A method's instructions, numbered from zero. Switch tables and array data are not instructions, and have no index. */
public final class DalvikCode implements RegisterCode {
    private static final int[] NO_TARGETS = {};

    private final int registerCount;
    private final List<? extends DebugItem> debugItems;
    private final List<DalvikInstruction> instructions = new ArrayList<>();
    private final Map<Integer, Instruction> payloads = new HashMap<>();
    private final List<CatchEntry> catches = new ArrayList<>();
    private final int[] offsets;
    private final int codeUnits;

    /** Omits the debug information, which a translator would first have to build. */
    public DalvikCode(MethodImplementation implementation) {
        this(implementation, List.of());
    }

    /**
     * Keeps no reference to {@code implementation}, which may retain a translator's intermediate representation.
     *
     * @throws InvalidCodeException if the code is not well formed
     */
    public DalvikCode(MethodImplementation implementation, List<? extends DebugItem> debugItems) {
        this.registerCount = implementation.getRegisterCount();
        this.debugItems = debugItems;
        int offset = 0;
        for (Instruction encoded : implementation.getInstructions()) {
            if (encoded instanceof UnknownInstruction unknown) {
                throw new InvalidCodeException("unknown opcode 0x" + Integer.toHexString(unknown.getOriginalOpcode()));
            } else if (encoded.getOpcode().format.isPayloadFormat) {
                payloads.put(offset, encoded);
            } else {
                instructions.add(DalvikInstruction.decode(encoded, offset));
            }
            offset += encoded.getCodeUnits();
        }
        codeUnits = offset;
        offsets = new int[instructions.size()];
        for (int index = 0; index < offsets.length; index++) {
            offsets[index] = instructions.get(index).offset();
        }
        getIndexAt(0);
        for (DalvikInstruction instruction : instructions) {
            checkOperands(instruction);
        }
        readCatches(implementation);
    }

    public List<? extends DebugItem> getDebugItems() {
        return debugItems;
    }

    public int getRegisterCount() {
        return registerCount;
    }

    @Override
    public int size() {
        return offsets.length;
    }

    /** The encoded size, payloads included. */
    public int getCodeSize() {
        return 2 * codeUnits;
    }

    public DalvikInstruction get(int index) {
        return instructions.get(index);
    }

    @Override
    public List<CatchEntry> getCatches() {
        return catches;
    }

    @Override
    public int getTotalRegisterCount() {
        return registerCount;
    }

    @Override
    public int[] getTargets(int index) {
        return getTargets(get(index));
    }

    @Override
    public boolean canContinue(int index) {
        return get(index).opcode().canContinue();
    }

    @Override
    public boolean canThrow(int index) {
        return get(index).canThrow();
    }

    @Override
    public boolean isMove(int index) {
        return get(index).isMove();
    }

    @Override
    public int getDestination(int index) {
        return get(index).destination();
    }

    @Override
    public boolean writesPair(int index) {
        return get(index).opcode().setsWideRegister();
    }

    @Override
    public int[] getSources(int index) {
        return get(index).sources();
    }

    /** The index of the instruction that starts at {@code offset}. */
    public int getIndexAt(int offset) {
        int index = Arrays.binarySearch(offsets, offset);
        if (index < 0) {
            throw new InvalidCodeException(
                    "no instruction starts at offset " + DalvikDisassembler.formatOffset(offset));
        }
        return index;
    }

    /** The indexes of the targets of a jump or switch; empty for other instructions. */
    public int[] getTargets(DalvikInstruction instruction) {
        if (instruction.isJump()) {
            return new int[] {getIndexAt(getTargetOffset(instruction))};
        }
        if (!instruction.isSwitch()) {
            return NO_TARGETS;
        }
        List<? extends SwitchElement> cases = ((SwitchPayload) getPayload(instruction)).getSwitchElements();
        int[] targets = new int[cases.size()];
        for (int i = 0; i < targets.length; i++) {
            targets[i] = getIndexAt(instruction.offset() + cases.get(i).getOffset());
        }
        return targets;
    }

    /** A switch's keys, ascending, in the order of its {@link #getTargets}. */
    public int[] getKeys(DalvikInstruction instruction) {
        List<? extends SwitchElement> cases = ((SwitchPayload) getPayload(instruction)).getSwitchElements();
        int[] keys = new int[cases.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = cases.get(i).getKey();
            if (i > 0 && keys[i] <= keys[i - 1]) {
                throw new InvalidCodeException("switch keys are not ascending: " + keys[i] + " follows " + keys[i - 1]);
            }
        }
        return keys;
    }

    public ArrayPayload getArrayData(DalvikInstruction instruction) {
        return (ArrayPayload) getPayload(instruction);
    }

    private Instruction getPayload(DalvikInstruction instruction) {
        Format expected = switch (instruction.opcode()) {
            case PACKED_SWITCH -> Format.PackedSwitchPayload;
            case SPARSE_SWITCH -> Format.SparseSwitchPayload;
            default -> Format.ArrayPayload;
        };
        Instruction payload = payloads.get(getTargetOffset(instruction));
        if (payload == null || payload.getOpcode().format != expected) {
            throw new InvalidCodeException(
                    "no " + expected + " at offset " + DalvikDisassembler.formatOffset(getTargetOffset(instruction)));
        }
        return payload;
    }

    private static int getTargetOffset(DalvikInstruction instruction) {
        return instruction.offset() + ((OffsetInstruction) instruction.encoded()).getCodeOffset();
    }

    private void checkOperands(DalvikInstruction instruction) {
        try {
            OperandTypes operandTypes = instruction.getOperandTypes();
            String reads = operandTypes.reads();
            checkRegister(instruction.destination(), operandTypes.writes());
            for (int i = 0; i < instruction.sources().length; i++) {
                checkRegister(instruction.sources()[i], i < reads.length() ? reads.charAt(i) : 'N');
            }
            if (instruction.isSwitch()) {
                getKeys(instruction);
            } else if (instruction.opcode().format == Format.Format31t) {
                getPayload(instruction);
            } else if (instruction.opcode().referenceType == ReferenceType.CALL_SITE) {
                DexConstants.toBootstrapArguments(((CallSiteReference) instruction.getReference()).getExtraArguments());
            }
            getTargets(instruction);
        } catch (InvalidCodeException e) {
            throw e.withLocation(DalvikDisassembler.formatLocation(instruction));
        }
    }

    private void checkRegister(int register, char letter) {
        int last = OperandTypes.isWide(letter) ? register + 1 : register;
        if (last >= getRegisterCount()) {
            throw new InvalidCodeException(
                    "v" + last + " is outside the method's " + getRegisterCount() + " registers");
        }
    }

    private void readCatches(MethodImplementation implementation) {
        for (TryBlock<? extends ExceptionHandler> block : implementation.getTryBlocks()) {
            int start = findFirstIndexFrom(block.getStartCodeAddress());
            int end = findFirstIndexFrom(block.getStartCodeAddress() + block.getCodeUnitCount());
            for (ExceptionHandler handler : block.getExceptionHandlers()) {
                catches.add(new CatchEntry(
                        start, end, handler.getExceptionType(), getIndexAt(handler.getHandlerCodeAddress())));
            }
        }
    }

    /** The index of the first instruction at or after an offset, or {@link #size} if there is none. */
    public int findFirstIndexFrom(int offset) {
        int index = Arrays.binarySearch(offsets, offset);
        return index < 0 ? -index - 1 : index;
    }
}
