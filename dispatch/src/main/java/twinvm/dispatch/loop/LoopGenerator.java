package twinvm.dispatch.loop;

import static twinvm.dispatch.codegen.LoopAssembler.BASE;
import static twinvm.dispatch.codegen.LoopAssembler.CASE_NUMBER;
import static twinvm.dispatch.codegen.LoopAssembler.CODE_SPACE;
import static twinvm.dispatch.codegen.LoopAssembler.FIRST_TEMPORARY;
import static twinvm.dispatch.codegen.LoopAssembler.FP;
import static twinvm.dispatch.codegen.LoopAssembler.MEMORY;
import static twinvm.dispatch.codegen.LoopAssembler.PC;
import static twinvm.dispatch.codegen.LoopAssembler.STACK;
import static twinvm.dispatch.codegen.LoopAssembler.THREAD;
import static twinvm.dispatch.codegen.LoopAssembler.WORDS;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.dispatch.code.CodeSpace;
import twinvm.dispatch.code.ExecutionCounters;
import twinvm.dispatch.codegen.CallStubs;
import twinvm.dispatch.codegen.HostAssembler;
import twinvm.dispatch.codegen.LoopAssembler;
import twinvm.dispatch.isa.CallingConvention;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.operations.FastPathInliner;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.trap.Trap;

/**
 * Generates a {@link DispatchLoop}. {@link LoopPrinter} prints all its cases. With the frame accesses expanded, and one
 * case of a stack machine and one of a register machine, the generated method is:
 *
 * <pre>{@code
 * for (; ; caseNumber = words[pc]) {
 *     switch (caseNumber) {
 *         case IADD -> { sp--; stack[sp] = (int) stack[sp] + (int) stack[sp + 1]; pc += 1; }
 *         case IGET -> {
 *             int object = (int) stack[fp + words[pc + 2]];
 *             if (object == 0) { thread.pc = pc; thread.fp = fp; return SIDE_EXIT; }
 *             stack[fp + words[pc + 1]] = memory[object + words[pc + 3]];
 *             pc += 4;
 *         }
 *         default -> { thread.pc = pc; thread.fp = fp; return null; }
 *     }
 * }
 * }</pre>
 *
 * Jumps, calls and returns are long, so their cases end in {@link SharedTails}. A single-step loop has one case,
 * which calls the operation's methods, slow paths included, and returns any trap that they throw.
 */
final class LoopGenerator {
    /** The most bytes that {@link #emitCaseBarrier} generates for {@code pc}. */
    static final int PC_BARRIER_BYTES = 6;

    /** The distance from a call's first word to its argument list. */
    private static final int CALL_LIST_DISTANCE = 2;

    private static final String RUN_DESCRIPTOR = "([I[J[I" + HostAssembler.THREAD_DESCRIPTOR
            + Type.getDescriptor(CodeSpace.class) + "IIII)" + Type.getDescriptor(Trap.class);

    private final MethodNode method = new MethodNode(Opcodes.ACC_PUBLIC, "run", RUN_DESCRIPTOR, null, null);
    private final CallingConvention convention;
    private final LoopAssembler code;
    private final CountingMode countingMode;
    private final boolean singleStep;
    private final SharedTails tails = new SharedTails();

    private LoopGenerator(InstructionSet instructionSet, CountingMode countingMode, boolean singleStep) {
        this.convention = instructionSet.getCallingConvention();
        this.code = new LoopAssembler(method, convention.getFramePointerLocal());
        this.countingMode = countingMode;
        this.singleStep = singleStep;
    }

    /** The {@code run} method of a main loop with a case for each sequence of handlers, numbered from 1. */
    static MethodNode generateMainLoop(InstructionSet set, CountingMode countingMode, List<LoopCase> cases) {
        return new LoopGenerator(set, countingMode, false).generate(cases);
    }

    /** The {@code run} method of a loop that executes one instruction, as case 1. */
    static MethodNode generateSingleStepLoop(InstructionSet set, CountingMode countingMode, LoopCase only) {
        return new LoopGenerator(set, countingMode, true).generate(List.of(only));
    }

    private MethodNode generate(List<LoopCase> cases) {
        Label dispatch = new Label();
        Label defaultCase = new Label();
        Label exitWithoutTrap = new Label();
        Label trapHandler = new Label();
        emitPrologue();
        code.mark(dispatch);
        emitDispatchCount(Opcodes.LADD);
        emitSwitch(cases, defaultCase);
        emitCallTail();
        emitReturnTail();
        emitJumpTail();
        emitAdvanceTail();
        code.mark(tails.dispatchNext);
        if (singleStep) {
            code.goTo(exitWithoutTrap);
        } else {
            code.loadWord(0);
            code.storeInt(CASE_NUMBER);
            code.goTo(dispatch);
            inlineCalls();
        }

        // No path leads back to the switch from here on.
        if (tails.isUsed(tails.poll)) {
            code.mark(tails.poll);
            if (singleStep) {
                code.loadObject(THREAD);
                code.callVirtual(GuestThread.class, "consumeBackEdge", "()V");
            } else {
                emitExit("POLL_EXIT");
            }
        }
        code.mark(exitWithoutTrap);
        code.aconst(null);
        code.mark(tails.exitLoop);
        emitSaveState();
        code.areturn(InstructionAdapter.OBJECT_TYPE);
        if (singleStep) {
            code.visitTryCatchBlock(dispatch, exitWithoutTrap, trapHandler, Type.getInternalName(Trap.class));
            code.mark(trapHandler);
            code.goTo(tails.exitLoop);
        }
        code.mark(defaultCase);
        emitDispatchCount(Opcodes.LSUB);
        code.goTo(exitWithoutTrap);
        if (!singleStep) {
            emitSideExit();
        }
        return method;
    }

    /** Moves the parameters to the locals that {@link LoopAssembler} assigns, replacing {@code this}. */
    private void emitPrologue() {
        Type[] types = Type.getArgumentTypes(RUN_DESCRIPTOR);
        int[] locals = {WORDS, STACK, MEMORY, THREAD, CODE_SPACE, PC, FP, BASE, CASE_NUMBER};
        for (int i = 0; i < types.length; i++) {
            code.load(i + 1, types[i]);
        }
        for (int i = types.length - 1; i >= 0; i--) {
            code.store(locals[i], types[i]);
        }
        // The mask changes no index, but brings fp from the host's stack into a register.
        code.loadInt(FP);
        code.iconst(Integer.MAX_VALUE);
        code.and(Type.INT_TYPE);
        code.dup();
        code.storeInt(FP);
        code.loadInt(BASE);
        code.add(Type.INT_TYPE);
        code.storeInt(BASE);
    }

    /** Inlines the calls of the shared tails and of the calling convention. Operations have inlined their own. */
    private void inlineCalls() {
        List<AbstractInsnNode> instructions = List.of(method.instructions.toArray());
        int firstFreeLocal = FIRST_TEMPORARY;
        for (AbstractInsnNode instruction : instructions) {
            method.instructions.remove(instruction);
            if (instruction instanceof VarInsnNode access) {
                firstFreeLocal = Math.max(firstFreeLocal, access.var + Type.LONG_TYPE.getSize());
            }
        }
        FastPathInliner.inlineAllCalls(instructions, firstFreeLocal).forEach(method.instructions::add);
    }

    /** The single step that follows counts a dispatch, which this takes back. */
    private void emitSideExit() {
        method.instructions.add(SideExits.link(method));
        emitDispatchCount(Opcodes.LSUB);
        emitExit("SIDE_EXIT");
    }

    private void emitExit(String reason) {
        code.getstatic(Type.getInternalName(DispatchLoop.class), reason, Type.getDescriptor(Trap.class));
        code.goTo(tails.exitLoop);
    }

    private void emitSwitch(List<LoopCase> cases, Label defaultCase) {
        Map<List<Handler>, Label> bodies = new LinkedHashMap<>();
        cases.forEach(each -> bodies.put(each.handlers(), new Label()));
        convention.emitDispatchBarrier(code);
        IntConsumer emitCase = caseNumber -> {
            List<Handler> sequence = cases.get(caseNumber - 1).handlers();
            if (cases.get(caseNumber - 1).weight() >= DecisionTree.MIN_LEAF_WEIGHT) {
                emitCaseBarrier(caseNumber);
            }
            code.mark(bodies.get(sequence));
            new CaseGenerator(code, convention, tails, singleStep).generate(sequence, bodies);
        };
        new DecisionTree(code, cases, defaultCase, emitCase, () -> convention.emitDispatchBarrier(code)).emit();
    }

    /**
     * A barrier to common subexpression elimination: gives each case its own opaque copy of {@code pc}, by a mask that
     * changes no valid address. HotSpot would otherwise hoist every expression that cases share, such as
     * {@code pc + 1}, above the switch, and compute and spill a dozen for each instruction. The barriers nearly double
     * the speed of a stack machine. The cases in the jump table have none: what they share is hoisted only to the table.
     */
    private void emitCaseBarrier(int caseNumber) {
        code.loadInt(PC);
        code.iconst(caseNumber << CodeSpace.ADDRESS_BITS | CodeSpace.MAX_ADDRESS);
        code.and(Type.INT_TYPE);
        code.storeInt(PC);
        convention.emitCaseBarrier(code, caseNumber);
    }

    private void emitSaveState() {
        code.loadObject(THREAD);
        code.loadInt(PC);
        code.putField(GuestThread.class, "pc", "I");
        code.loadObject(THREAD);
        code.loadInt(code.framePointer);
        code.putField(GuestThread.class, "fp", "I");
    }

    private void loadCounters() {
        code.loadObject(CODE_SPACE);
        code.getField(CodeSpace.class, "counters", Type.getDescriptor(ExecutionCounters.class));
    }

    private void emitDispatchCount(int addOrSubtract) {
        if (countingMode == CountingMode.INSTRUCTIONS_AND_DISPATCHES) {
            loadCounters();
            code.getField(ExecutionCounters.class, "dispatches", "[J");
            code.loadInt(PC);
            code.incrementElement(addOrSubtract);
        }
    }

    private void emitTransferCount(int target) {
        if (countingMode != CountingMode.NONE) {
            loadCounters();
            code.loadInt(PC);
            code.loadInt(target);
            code.callVirtual(ExecutionCounters.class, "recordTransfer", "(II)V");
        }
    }

    /** {@code pc = target}. A backward jump consumes the thread's back edge budget, which may trap. */
    private void emitJumpTail() {
        int target = FIRST_TEMPORARY;
        if (!tails.isUsed(tails.jump) && !tails.isUsed(tails.jumpToResult)) {
            return;
        }
        code.mark(tails.jump);
        if (tails.isUsed(tails.jump)) {
            code.loadWord(1);
        }
        code.mark(tails.jumpToResult);
        code.storeInt(target);
        emitTransferCount(target);
        code.loadInt(PC);
        code.loadInt(target);
        code.dup();
        code.storeInt(PC);
        code.ificmplt(tails.dispatchNext);
        code.loadObject(THREAD);
        code.getField(GuestThread.class, "countsBackEdges", "Z");
        code.ifeq(tails.dispatchNext);
        code.loadObject(THREAD);
        code.getField(GuestThread.class, "backEdgeBudget", "I");
        code.ifle(tails.markUsed(tails.poll));
        code.loadObject(THREAD);
        code.dup();
        code.getField(GuestThread.class, "backEdgeBudget", "I");
        code.iconst(1);
        code.sub(Type.INT_TYPE);
        code.putField(GuestThread.class, "backEdgeBudget", "I");
        code.goTo(tails.dispatchNext);
    }

    private void emitAdvanceTail() {
        if (tails.isUsed(tails.advance)) {
            code.mark(tails.advance);
            code.loadInt(PC);
            code.add(Type.INT_TYPE);
            code.storeInt(PC);
        }
    }

    private void emitCallTail() {
        int callee = FIRST_TEMPORARY;
        int calleeFp = FIRST_TEMPORARY + 1;
        if (!tails.isUsed(tails.call)) {
            return;
        }
        code.mark(tails.call);
        code.storeObject(callee);
        convention.emitPassArguments(code, CALL_LIST_DISTANCE);
        code.storeInt(calleeFp);

        code.loadObject(THREAD);
        code.loadObject(STACK);
        code.loadObject(callee);
        code.loadInt(calleeFp);
        code.loadInt(code.framePointer);
        convention.emitAddressAfterList(code, CALL_LIST_DISTANCE);
        code.callStatic(
                CallStubs.class,
                "pushFrame",
                "(" + HostAssembler.THREAD_DESCRIPTOR + "[J" + HostAssembler.METHOD_DESCRIPTOR + "III)I");
        if (countingMode != CountingMode.NONE) {
            loadCounters();
            code.loadInt(PC);
            code.loadObject(callee);
            code.callVirtual(ExecutionCounters.class, "recordCall", "(I" + HostAssembler.METHOD_DESCRIPTOR + ")V");
        }
        code.storeInt(PC);
        code.loadInt(calleeFp);
        code.storeInt(code.framePointer);
        convention.emitCalleeEntry(code, callee, calleeFp);
        code.goTo(tails.dispatchNext);
    }

    /** The result may overwrite the frame link, so that is read first. */
    private void emitReturnTail() {
        int result = FIRST_TEMPORARY;
        int link = result + 2;
        int target = link + 2;
        if (!tails.isUsed(tails.returnResult)) {
            return;
        }
        code.mark(tails.returnResult);
        code.store(result, Type.LONG_TYPE);
        code.loadSlotAddress(1);
        code.loadSlot(Type.LONG_TYPE);
        code.store(link, Type.LONG_TYPE);
        convention.emitResultStore(code, result, link);

        code.load(link, Type.LONG_TYPE);
        code.callStatic(FrameCursor.class, "unpackFp", "(J)I");
        code.storeInt(code.framePointer);
        code.load(link, Type.LONG_TYPE);
        code.callStatic(FrameCursor.class, "unpackPc", "(J)I");
        code.storeInt(target);
        emitTransferCount(target);
        code.loadInt(target);
        code.storeInt(PC);
        code.goTo(tails.dispatchNext);
    }
}
