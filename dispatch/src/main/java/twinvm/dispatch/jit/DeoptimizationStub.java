package twinvm.dispatch.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.codegen.HostAssembler;
import twinvm.runtime.trap.Trap;

/** Generates the code through which traps and exits leave a unit. It passes the slots to the {@link Deoptimizer}. */
final class DeoptimizationStub {
    private static final String UNIT = Type.getDescriptor(CompilationUnit.class);
    private static final String SAVE_SLOTS_DESCRIPTOR = "(" + UNIT + "JJJJ)" + UNIT;
    private static final String DEOPTIMIZE_DESCRIPTOR =
            "(Ljava/lang/Throwable;" + UNIT + HostAssembler.THREAD_DESCRIPTOR + "II)J";
    private static final String THROWABLE = Type.getInternalName(Throwable.class);

    /** A jump out of the compiled code, after which the interpreter executes {@code target}. */
    static final class Exit {
        private final Label label = new Label();
        private final DecodedInstruction target;
        private final List<VirtualFrame.DeferredStore> stores;
        private @Nullable Trap trap;
        private boolean isUsed;

        private Exit(DecodedInstruction target, List<VirtualFrame.DeferredStore> stores) {
            this.target = target;
            this.stores = stores;
        }

        Label getLabel() {
            isUsed = true;
            return label;
        }

        /** Makes the exit raise {@code raised} at its target. */
        Exit withTrap(Trap raised) {
            trap = raised;
            return this;
        }
    }

    private final CodeAssembler code;
    private final VirtualFrame frame;
    private final CompilationUnit unit;
    private final int checkedFpLocal;
    private final List<Exit> exits = new ArrayList<>();

    /** By the first dead slot: the exception handler for traps, and the start of the code that spills the slots. */
    private final NavigableMap<Integer, Label> handlerLabels = new TreeMap<>();

    private final NavigableMap<Integer, Label> spillLabels = new TreeMap<>();

    /** Likewise, where a call goes that has returned with a pending trap. */
    private final NavigableMap<Integer, Label> pendingTrapLabels = new TreeMap<>();

    DeoptimizationStub(CodeAssembler code, VirtualFrame frame, CompilationUnit unit, int checkedFpLocal) {
        this.checkedFpLocal = checkedFpLocal;
        this.code = code;
        this.frame = frame;
        this.unit = unit;
    }

    /** The first slot that is dead before {@code instruction}. Without an operand stack, a call's result follows the link. */
    static int getLiveTop(DecodedInstruction instruction) {
        return instruction.getStackTop()
                + 1
                - instruction.getMethod().getCallingConvention().countStackSlots(1);
    }

    /**
     * Starts a try block whose traps belong to {@code instruction}, and returns the label that must end it. The slots
     * below {@code liveTop} must have been flushed.
     */
    Label startTryBlock(DecodedInstruction instruction, int liveTop) {
        Label start = new Label();
        Label end = new Label();
        storeOrdinal(instruction);
        code.visitTryCatchBlock(start, end, getLabel(handlerLabels, liveTop), null);
        code.mark(start);
        return end;
    }

    /** An exit that performs {@code stores} and then deoptimizes as a trap does, with null for the trap. */
    Exit createExit(DecodedInstruction target, List<VirtualFrame.DeferredStore> stores) {
        exits.add(new Exit(target, stores));
        return exits.getLast();
    }

    // A unit that checks its calls saves Deoptimizer.checkedCalleeFp on entry, and restores it wherever it ends.

    void emitSaveCheckedFp() {
        if (unit.checksCalls) {
            loadDeoptimizerField("checkedCalleeFp", "I");
            code.storeInt(checkedFpLocal);
        }
    }

    void emitRestoreCheckedFp() {
        if (unit.checksCalls) {
            emitSetCheckedFp(checkedFpLocal, 0);
        }
    }

    /** Precedes a call whose frame starts at the slot {@code base}. */
    void emitBeforeCall(int base) {
        if (unit.checksCalls) {
            emitSetCheckedFp(CodeAssembler.FP, base);
        }
    }

    /** Follows that call, with its result on the host's operand stack. */
    void emitAfterCall(int base) {
        if (unit.checksCalls) {
            loadDeoptimizerField("pendingTrap", Type.getDescriptor(Trap.class));
            code.ifnonnull(getLabel(pendingTrapLabels, base));
        }
    }

    private void emitSetCheckedFp(int local, int addend) {
        code.loadConstant(unit.jit.deoptimizer, Deoptimizer.class);
        code.loadSum(local, addend);
        code.putField(Deoptimizer.class, "checkedCalleeFp", "I");
    }

    private void loadDeoptimizerField(String name, String descriptor) {
        code.loadConstant(unit.jit.deoptimizer, Deoptimizer.class);
        code.getField(Deoptimizer.class, name, descriptor);
    }

    private void storeOrdinal(DecodedInstruction instruction) {
        code.iconst(instruction.getOrdinal());
        code.storeInt(CodeAssembler.ORDINAL);
    }

    /** Generates the exits, the exception handlers and the stub itself, after all other code. */
    void emitStub() {
        for (Exit exit : exits) {
            if (exit.isUsed) {
                emitExit(exit);
            }
        }
        // HotSpot's C1 compiler rejects an exception handler that is also the target of a jump.
        for (Map.Entry<Integer, Label> handler : handlerLabels.entrySet()) {
            code.markTarget(handler.getValue(), frame.localTypes, THROWABLE);
            code.goTo(getLabel(spillLabels, handler.getKey()));
        }
        for (Map.Entry<Integer, Label> pending : pendingTrapLabels.entrySet()) {
            code.markTarget(pending.getValue(), frame.localTypes, Opcodes.LONG);
            code.pop2();
            loadDeoptimizerField("pendingTrap", Type.getDescriptor(Trap.class));
            code.goTo(getLabel(spillLabels, pending.getKey()));
        }
        if (spillLabels.isEmpty()) {
            return;
        }
        clearDeadSlots();
        emitRestoreCheckedFp();
        code.loadConstant(unit, CompilationUnit.class);
        saveSlots();
        code.loadObject(CodeAssembler.THREAD);
        code.loadInt(CodeAssembler.FP);
        code.loadInt(CodeAssembler.ORDINAL);
        code.callStatic(CompilationUnit.SlowPath.class, "deoptimize", DEOPTIMIZE_DESCRIPTOR);
        code.areturn(Type.LONG_TYPE);
    }

    private void emitExit(Exit exit) {
        code.markTarget(exit.label, frame.localTypes);
        for (VirtualFrame.DeferredStore store : exit.stores) {
            store.emit(code);
        }
        storeOrdinal(exit.target);
        if (exit.trap == null) {
            code.aconst(null);
        } else {
            code.loadConstant(exit.trap, Trap.class);
        }
        code.goTo(getLabel(spillLabels, getLiveTop(exit.target)));
    }

    /** Zeroes the slots above the operand stack, so that the host JIT treats them as dead. */
    private void clearDeadSlots() {
        frame.popTo(0);
        for (Map.Entry<Integer, Label> spill : spillLabels.entrySet()) {
            code.markTarget(spill.getValue(), frame.localTypes, THROWABLE);
            // Two stack map frames cannot have the same offset.
            code.nop();
            int end = Objects.requireNonNullElse(spillLabels.higherKey(spill.getKey()), Integer.MAX_VALUE);
            for (int slot : unit.spilledSlots) {
                if (spill.getKey() <= slot && slot < end) {
                    frame.clear(slot);
                }
            }
        }
    }

    private void saveSlots() {
        for (int first = 0; first < unit.spilledSlots.length; first += Deoptimizer.BATCH_SIZE) {
            for (int i = first; i < first + Deoptimizer.BATCH_SIZE; i++) {
                if (i < unit.spilledSlots.length) {
                    frame.load(unit.spilledSlots[i], Type.LONG_TYPE);
                } else {
                    code.lconst(0);
                }
            }
            code.callStatic(CompilationUnit.SlowPath.class, "saveSlots", SAVE_SLOTS_DESCRIPTOR);
        }
    }

    private static Label getLabel(Map<Integer, Label> labels, int liveTop) {
        return labels.computeIfAbsent(liveTop, _ -> new Label());
    }
}
