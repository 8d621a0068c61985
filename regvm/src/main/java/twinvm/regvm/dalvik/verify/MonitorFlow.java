package twinvm.regvm.dalvik.verify;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jf.dexlib2.Opcode;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikDisassembler;
import twinvm.regvm.dalvik.code.DalvikInstruction;
import twinvm.regvm.flow.CatchEntry;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.regvm.flow.RegisterFlowGraph;

/**
 * ART's check of structured locking: each {@code monitor-exit} releases the innermost monitor, through a register that
 * is known to hold its object. Code that fails this still runs, with its monitors counted at run time. The one hard
 * failure is a try block without a catch-all around an instruction that can throw while a monitor is held.
 */
final class MonitorFlow {
    /** The monitors held: their number, and for each register a bit for each nesting level that locked its object. */
    private static final class LockState {
        int depth;
        final int[] levels;

        LockState(int depth, int[] levels) {
            this.depth = depth;
            this.levels = levels;
        }

        LockState copyState() {
            return new LockState(depth, levels.clone());
        }
    }

    private final DalvikCode code;
    private final RegisterFlowGraph graph;
    private final @Nullable LockState[] joinStates;
    private final BitSet worklist = new BitSet();
    private final BitSet coveredByCatchAll = new BitSet();
    private @Nullable String imbalance;

    private MonitorFlow(DalvikCode code, RegisterFlowGraph graph) {
        this.code = code;
        this.graph = graph;
        this.joinStates = new LockState[code.size()];
        for (CatchEntry entry : code.getCatches()) {
            if (entry.type() == null || entry.type().equals(TransferFunction.THROWABLE)) {
                coveredByCatchAll.set(entry.start(), entry.end());
            }
        }
    }

    /** Describes the first unpaired monitor of type-safe code; null if there is none. */
    static @Nullable String findImbalance(DalvikCode code, RegisterFlowGraph graph) {
        for (int index = 0; index < code.size(); index++) {
            Opcode opcode = code.get(index).opcode();
            if (opcode == Opcode.MONITOR_ENTER || opcode == Opcode.MONITOR_EXIT) {
                return new MonitorFlow(code, graph).analyzeMethod();
            }
        }
        return null;
    }

    private @Nullable String analyzeMethod() {
        mergeInto(0, new LockState(0, new int[code.getRegisterCount()]));
        for (int start = 0; start >= 0; start = worklist.nextSetBit(0)) {
            worklist.clear(start);
            LockState state = Objects.requireNonNull(joinStates[start]).copyState();
            int index = start;
            while (analyzeInstruction(index, state)) {
                index++;
            }
        }
        return imbalance;
    }

    /** Passes the state to every successor, and returns whether the block continues. */
    private boolean analyzeInstruction(int index, LockState state) {
        DalvikInstruction instruction = code.get(index);
        // A paired monitor-exit cannot throw, so ART follows none of its exception edges.
        if (instruction.opcode() != Opcode.MONITOR_EXIT
                && !graph.getHandlers(index).isEmpty()) {
            if (state.depth > 0 && !coveredByCatchAll.get(index)) {
                throw new InvalidCodeException("a monitor is held, but the try block has no catch-all handler")
                        .withLocation(DalvikDisassembler.formatLocation(instruction));
            }
            for (int handler : graph.getHandlers(index)) {
                mergeInto(handler, state);
            }
        }
        applyInstruction(index, state);
        for (int target : code.getTargets(instruction)) {
            mergeInto(target, state);
        }
        boolean continues = instruction.opcode().canContinue();
        if (continues && graph.joins.get(index + 1)) {
            mergeInto(index + 1, state);
            return false;
        }
        return continues;
    }

    private void applyInstruction(int index, LockState state) {
        DalvikInstruction instruction = code.get(index);
        switch (instruction.opcode()) {
            case MONITOR_ENTER -> enterMonitor(index, state);
            case MONITOR_EXIT -> exitMonitor(index, state);
            case RETURN_VOID, RETURN, RETURN_WIDE, RETURN_OBJECT -> {
                if (state.depth > 0) {
                    recordImbalance(index, "the method returns while it holds a monitor");
                }
            }
            default -> {
                int destination = instruction.destination();
                if (destination != DalvikInstruction.NO_REGISTER) {
                    state.levels[destination] =
                            instruction.isMove() ? state.levels[instruction.sources()[0]] : 0;
                    if (instruction.opcode().setsWideRegister()) {
                        state.levels[destination + 1] = 0;
                    }
                }
            }
        }
    }

    private void enterMonitor(int index, LockState state) {
        if (state.depth == Integer.SIZE) {
            recordImbalance(index, "more than " + Integer.SIZE + " monitors are held");
            return;
        }
        int register = code.get(index).sources()[0];
        state.levels[register] |= 1 << state.depth++;
        int alias = findAlias(index, register);
        if (alias != DalvikInstruction.NO_REGISTER) {
            state.levels[alias] = state.levels[register];
        }
    }

    /** Of the copies made before a {@code monitor-enter}, ART recognizes only those directly before it. */
    private int findAlias(int index, int register) {
        if (graph.joins.get(index)) {
            return DalvikInstruction.NO_REGISTER;
        }
        DalvikInstruction previous = code.get(index - 1);
        if (previous.isMove() && previous.sources()[0] == register) {
            return previous.destination();
        }
        if (previous.opcode() == Opcode.CONST_CLASS && !graph.joins.get(index - 1)) {
            DalvikInstruction earlier = code.get(index - 2);
            if (earlier.opcode() == Opcode.CONST_CLASS && earlier.getType().equals(previous.getType())) {
                if (previous.destination() == register) {
                    return earlier.destination();
                } else if (earlier.destination() == register) {
                    return previous.destination();
                }
            }
        }
        return DalvikInstruction.NO_REGISTER;
    }

    private void exitMonitor(int index, LockState state) {
        if (state.depth == 0) {
            recordImbalance(index, "no monitor is held");
            return;
        }
        int register = code.get(index).sources()[0];
        int level = 1 << --state.depth;
        if ((state.levels[register] & level) == 0) {
            recordImbalance(index, "v" + register + " is not known to hold the innermost monitor's object");
        }
        Arrays.setAll(state.levels, other -> state.levels[other] & ~level);
    }

    private void mergeInto(int join, LockState incoming) {
        LockState known = joinStates[join];
        if (known == null) {
            joinStates[join] = incoming.copyState();
            worklist.set(join);
        } else if (known.depth != incoming.depth) {
            recordImbalance(join, "paths join that hold " + known.depth + " and " + incoming.depth + " monitors");
        } else {
            for (int register = 0; register < known.levels.length; register++) {
                if ((known.levels[register] & ~incoming.levels[register]) != 0) {
                    known.levels[register] &= incoming.levels[register];
                    worklist.set(join);
                }
            }
        }
    }

    private void recordImbalance(int index, String reason) {
        if (imbalance == null) {
            imbalance = DalvikDisassembler.formatLocation(code.get(index)) + ": " + reason;
        }
    }
}
