package twinvm.dispatch.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.CallingConvention;
import twinvm.dispatch.isa.ControlFlow;
import twinvm.dispatch.operations.SwitchTable;
import twinvm.runtime.trap.GuestFault;

/** The decoded code of all methods of one VM, as {@code int} words. A thread's {@code pc} is an address in it. */
public final class CodeSpace {
    /** The case number that makes the loop exit to the interpreter. */
    public static final int EXIT_LOOP = 0;

    /** The return address of an interpreted frame whose caller is compiled code. */
    public static final int RETURN_TO_COMPILED_CODE = CallingConvention.LAST_RESERVED_ADDRESS;

    /** The addresses below this one hold {@link #EXIT_LOOP} and belong to no method. */
    public static final int FIRST_ADDRESS = RETURN_TO_COMPILED_CODE + 1;

    /** The width of an address, which suffices for about five million instructions. */
    public static final int ADDRESS_BITS = 24;

    public static final int MAX_ADDRESS = (1 << ADDRESS_BITS) - 1;

    private static final int INITIAL_CAPACITY = 1 << 14;

    // Fields rather than accessors, because the loop reads them. The arrays are replaced when the space grows.
    public int[] words = new int[INITIAL_CAPACITY];

    /** At the address of each instruction, its resolved constant. */
    public @Nullable Object[] constants = new Object[INITIAL_CAPACITY];

    public final ExecutionCounters counters = new ExecutionCounters();

    private final boolean counting;
    private final List<DecodedMethod> methods = new ArrayList<>();

    /** By start address, the end of each range below {@link #size} that unloaded methods have left free. */
    private final TreeMap<Integer, Integer> freeRanges = new TreeMap<>();

    private DecodedInstruction[] instructionsByAddress = new DecodedInstruction[INITIAL_CAPACITY];
    private int size = FIRST_ADDRESS;

    public CodeSpace(boolean counting) {
        this.counting = counting;
        counters.grow(counting ? INITIAL_CAPACITY : 0);
    }

    public List<DecodedMethod> getMethods() {
        return Collections.unmodifiableList(methods);
    }

    /** The instruction that contains the word at {@code address}. */
    public DecodedInstruction getInstructionAt(int address) {
        return instructionsByAddress[address];
    }

    /**
     * Allocates and writes the words of {@code method}, and makes it callable. {@code Interpreter.prepare} then writes
     * each instruction's case number, which selects its case of the switch loop.
     */
    public void addMethod(DecodedMethod method) {
        int length = 0;
        for (DecodedInstruction instruction : method.instructions) {
            instruction.address = length;
            length = instruction.getEndAddress();
        }
        // The counters need a word after the last instruction that is not the next method's.
        int entry = allocate(length + 1);
        for (DecodedInstruction instruction : method.instructions) {
            instruction.address += entry;
        }
        for (DecodedInstruction instruction : method.instructions) {
            Arrays.fill(instructionsByAddress, instruction.address, instruction.getEndAddress(), instruction);
            resolveTargets(instruction);
            writeOperands(instruction);
        }
        methods.add(method);
        method.codeSpace = this;
        method.getMethod().entry = entry;
        method.getMethod().linkSlot = method.linkSlot;
        method.getMethod().frameSlots = method.frameSlots;
    }

    /** The address of {@code length} unused words: the first free range that is long enough, or the end of the space. */
    private int allocate(int length) {
        for (Map.Entry<Integer, Integer> range : freeRanges.entrySet()) {
            int start = range.getKey();
            int end = range.getValue();
            if (end - start >= length) {
                freeRanges.remove(start);
                if (end - start > length) {
                    freeRanges.put(start + length, end);
                }
                return start;
            }
        }
        if (size + length > MAX_ADDRESS) {
            throw new GuestFault(
                    OutOfMemoryError.class,
                    "code space exhausted: cannot allocate " + length + " words (limit: " + MAX_ADDRESS + ")");
        }
        size += length;
        if (size > words.length) {
            grow(2 * size);
        }
        return size - length;
    }

    /** Frees the words and counters of the methods of unloaded classes. */
    public void removeUnloadedMethods() {
        counters.removeUnloadedEdgeCounters();
        for (DecodedMethod method : methods) {
            if (method.isUnloaded()) {
                free(method.getMethod().entry, method.instructions.getLast().getEndAddress() + 1);
            }
        }
        methods.removeIf(DecodedMethod::isUnloaded);
    }

    private void free(int start, int end) {
        Arrays.fill(words, start, end, EXIT_LOOP);
        Arrays.fill(constants, start, end, null);
        Arrays.fill(instructionsByAddress, start, end, null);
        if (counting) {
            counters.clear(start, end);
        }
        Map.Entry<Integer, Integer> previous = freeRanges.lowerEntry(start);
        Integer nextEnd = freeRanges.remove(end);
        freeRanges.put(
                previous != null && previous.getValue() == start ? previous.getKey() : start,
                nextEnd != null ? nextEnd : end);
    }

    private void grow(int capacity) {
        words = Arrays.copyOf(words, capacity);
        constants = Arrays.copyOf(constants, capacity);
        instructionsByAddress = Arrays.copyOf(instructionsByAddress, capacity);
        counters.grow(counting ? capacity : 0);
    }

    private static void resolveTargets(DecodedInstruction instruction) {
        if (instruction.handler.getControlFlow() == ControlFlow.JUMP) {
            instruction.operands[0] = instruction.targets[0].address;
        } else if (instruction.handler.getControlFlow() == ControlFlow.SWITCH) {
            int[] addresses = new int[instruction.targets.length];
            for (int i = 0; i < addresses.length; i++) {
                addresses[i] = instruction.targets[i].address;
            }
            instruction.constant = new SwitchTable(instruction.keys, addresses);
        }
    }

    void writeOperands(DecodedInstruction instruction) {
        int address = instruction.address + 1;
        constants[instruction.address] = instruction.constant;
        for (int operand : instruction.operands) {
            words[address++] = operand;
        }
        if (instruction.handler.takesArguments()) {
            instruction.method.convention.encodeList(instruction, words, address);
        }
    }
}
