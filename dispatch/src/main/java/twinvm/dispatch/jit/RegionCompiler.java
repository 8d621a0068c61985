package twinvm.dispatch.jit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.dispatch.code.CodeSpace;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.EdgeCounters;
import twinvm.dispatch.operations.Operation;
import twinvm.dispatch.operations.SwitchTable;
import twinvm.runtime.threads.GuestThread;

/**
 * Generates the control flow of a region: that of the unit's own method, or of an inlined callee. {@link
 * InstructionCompiler} generates the operations.
 */
final class RegionCompiler {
    /**
     * The call of the unit's own method within which an inlined callee lies, at any depth.
     *
     * @param exit where every guard of the callee goes
     */
    record InlinedCall(DecodedInstruction call, DeoptimizationStub.Exit exit) {}

    /** A jump that must be counted, or that is a back edge. {@code exit} executes the jump in the interpreter. */
    private record Edge(Label label, DecodedInstruction from, DecodedInstruction to, DeoptimizationStub.Exit exit) {}

    /** HotSpot's C1 compiles a switch to a linear search, so baseline code bisects one with more cases. */
    private static final int MAX_LINEAR_CASES = 6;

    final TemplateCompiler compiler;
    final VirtualFrame frame;
    final @Nullable CallBinding[] calls;
    final @Nullable InlinedCall inlinedCall;

    private final Region region;
    private final CompilationUnit unit;
    private final CodeAssembler code;
    private final Facts facts;
    private final List<Edge> edges = new ArrayList<>();

    /** By ordinal: the label of each jump target, and what holds on all forward jumps to it. */
    private final @Nullable Label[] labels;

    private final @Nullable BitSet[] targetFacts;

    /** Where the returns of an inlined callee meet, if it has jumps, and what holds at all of them. */
    private final Label end = new Label();

    private @Nullable BitSet endFacts;

    RegionCompiler(
            TemplateCompiler compiler,
            Region region,
            @Nullable CallBinding[] calls,
            VirtualFrame frame,
            @Nullable InlinedCall inlinedCall) {
        this.compiler = compiler;
        this.region = region;
        this.calls = calls;
        this.frame = frame;
        this.inlinedCall = inlinedCall;
        this.unit = compiler.unit;
        this.code = compiler.code;
        this.facts = compiler.facts;
        this.labels = new Label[calls.length];
        this.targetFacts = new BitSet[calls.length];
    }

    /** Generates the instructions in order of address, so every forward jump precedes its target. */
    void emitRegion(DecodedInstruction start) {
        BitSet invariants = findInvariants();
        boolean fallsThrough = region.contains(start);
        if (!fallsThrough) {
            code.goTo(getLabel(start));
        }
        for (DecodedInstruction instruction : region.instructions) {
            if (region.jumpTargets.get(instruction.getOrdinal())) {
                emitMerge(instruction, fallsThrough, invariants);
            }
            emitInstruction(instruction);
            fallsThrough = instruction.getHandler().canContinue() && region.contains(instruction.getNext());
            if (instruction.getHandler().canContinue() && !fallsThrough) {
                frame.flush(instruction.getNext().getStackTop());
                code.goTo(getLabel(instruction.getNext()));
            }
        }
        for (Edge edge : edges) {
            code.markTarget(edge.label, frame.localTypes);
            emitEdge(edge);
        }
    }

    /** What holds at the start and stays true, because it concerns slots that are never written. */
    private BitSet findInvariants() {
        Facts invariants = new Facts();
        invariants.restore(facts.intersect(null));
        BitSet written = frame.usage.written;
        for (int slot = written.nextSetBit(0); slot >= 0; slot = written.nextSetBit(slot + 1)) {
            invariants.setNonZero(frame.getHome(slot), false);
        }
        // If the code assumes this, each back edge checks it.
        invariants.setUncontended(!unit.countsEvents);
        return invariants.intersect(null);
    }

    private void emitMerge(DecodedInstruction target, boolean fallsThrough, BitSet invariants) {
        int ordinal = target.getOrdinal();
        if (fallsThrough) {
            frame.flush(target.getStackTop());
            targetFacts[ordinal] = facts.intersect(targetFacts[ordinal]);
        }
        frame.popTo(0);
        facts.restore(Objects.requireNonNullElse(targetFacts[ordinal], invariants));
        if (region.loopHeaders.get(ordinal)) {
            facts.restore(facts.intersect((BitSet) invariants.clone()));
        }
        code.markTarget(getLabel(target), frame.localTypes);
    }

    private void emitInstruction(DecodedInstruction instruction) {
        InstructionCompiler operation = new InstructionCompiler(this, instruction);
        switch (instruction.getHandler().getControlFlow()) {
            case NEXT -> operation.emitStatement();
            case CALL -> new CallCompiler(this, operation, instruction).emitCall();
            case JUMP -> emitJump(instruction, operation);
            case SWITCH -> emitSwitch(instruction, operation);
            case RETURN -> emitReturn(instruction, operation);
            case THROW -> throw new IllegalStateException("a region contains " + instruction);
        }
    }

    private void emitJump(DecodedInstruction jump, InstructionCompiler operation) {
        int top = jump.getTargets()[0].getStackTop();
        int opcode = jump.getHandler().getTemplate().getJumpOpcode();
        frame.flush(top);
        Label target = createEdge(jump, jump.getTargets()[0], operation);
        operation.emitExpression();
        code.visitJumpInsn(opcode, target);
        if (jump.getHandler().getOperation() == Operation.IS_ZERO) {
            facts.setNonZero(frame.getValue(jump.getParameterSlot(0)), true);
        }
        frame.popTo(top);
    }

    private void emitSwitch(DecodedInstruction instruction, InstructionCompiler operation) {
        frame.flush(instruction.getTargets()[0].getStackTop());
        Map<DecodedInstruction, Label> edgesByTarget = new HashMap<>();
        Label[] targets = new Label[instruction.getTargets().length];
        for (int i = 0; i < targets.length; i++) {
            targets[i] = edgesByTarget.computeIfAbsent(
                    instruction.getTargets()[i], target -> createEdge(instruction, target, operation));
        }
        emitCases(operation, instruction.getKeys(), targets, 0, targets.length - 1);
    }

    /** Generates a switch over the keys from index {@code from} up to {@code to}. The last target is the default. */
    private void emitCases(InstructionCompiler operation, int[] keys, Label[] targets, int from, int to) {
        operation.loadParameter(0);
        if (unit.tier == Tier.BASELINE && to - from > MAX_LINEAR_CASES) {
            int middle = (from + to) / 2;
            Label upperHalf = new Label();
            code.iconst(keys[middle]);
            code.ificmpge(upperHalf);
            emitCases(operation, keys, targets, from, middle);
            code.markTarget(upperHalf, frame.localTypes);
            emitCases(operation, keys, targets, middle, to);
            return;
        }
        int[] caseKeys = Arrays.copyOfRange(keys, from, to);
        Label[] cases = Arrays.copyOfRange(targets, from, to);
        if (SwitchTable.areConsecutive(caseKeys)) {
            code.tableswitch(keys[from], keys[to - 1], targets[keys.length], cases);
        } else {
            code.lookupswitch(targets[keys.length], caseKeys, cases);
        }
    }

    /** An inlined callee leaves its result on the host's operand stack. */
    private void emitReturn(DecodedInstruction instruction, InstructionCompiler operation) {
        operation.emitExpression();
        if (inlinedCall == null) {
            code.convertToSlot(instruction.getHandler().getTemplate().getResultType());
            emitEdgeCount(instruction, CodeSpace.RETURN_TO_COMPILED_CODE);
            compiler.deoptimizationStub.emitRestoreCheckedFp();
            code.areturn(Type.LONG_TYPE);
        } else if (!region.jumpTargets.isEmpty()) {
            endFacts = facts.intersect(endFacts);
            code.goTo(end);
        }
    }

    /** Continues in {@code caller} after an inlined callee whose result has {@code resultType}. */
    void emitInlinedEnd(VirtualFrame caller, Type resultType) {
        if (endFacts != null) {
            facts.restore(endFacts);
            switch (resultType.getSize()) {
                case 0 -> {
                    code.markTarget(end, caller.localTypes);
                    // A target in an outer method may follow, and two stack map frames cannot have the same offset.
                    code.nop();
                }
                case 1 -> code.markTarget(end, caller.localTypes, Opcodes.INTEGER);
                default -> code.markTarget(end, caller.localTypes, Opcodes.LONG);
            }
        }
    }

    /** Returns the label for a jump from {@code from} to {@code to}. The live slots must have been flushed. */
    private Label createEdge(DecodedInstruction from, DecodedInstruction to, InstructionCompiler operation) {
        boolean isForward = to.getOrdinal() > from.getOrdinal();
        if (isForward) {
            targetFacts[to.getOrdinal()] = facts.intersect(targetFacts[to.getOrdinal()]);
        }
        if (isForward && compiler.edgeCounters == null) {
            return getLabel(to);
        }
        edges.add(new Edge(new Label(), from, to, operation.getOrCreateExit()));
        return edges.getLast().label;
    }

    /** Counts a jump. A back edge is also a safepoint poll. */
    private void emitEdge(Edge edge) {
        boolean isBackEdge = edge.to.getOrdinal() <= edge.from.getOrdinal();
        if (isBackEdge && unit.tier == Tier.BASELINE) {
            code.emitPromotionCheck(unit, edge.exit.getLabel());
        }
        if (isBackEdge && !unit.countsEvents) {
            code.loadThreadField("countsBackEdges", "Z");
            code.ifne(edge.exit.getLabel());
        }
        emitEdgeCount(edge.from, edge.to.getAddress());
        if (isBackEdge && unit.countsEvents) {
            code.loadThreadField("countsBackEdges", "Z");
            code.ifeq(getLabel(edge.to));
            Label tryEnd = compiler.deoptimizationStub.startTryBlock(edge.to, DeoptimizationStub.getLiveTop(edge.to));
            code.loadObject(CodeAssembler.THREAD);
            code.callVirtual(GuestThread.class, "consumeBackEdge", "()V");
            code.mark(tryEnd);
        }
        code.goTo(getLabel(edge.to));
    }

    private void emitEdgeCount(DecodedInstruction from, int to) {
        EdgeCounters counters = compiler.edgeCounters;
        if (counters != null) {
            code.emitIncrement(counters, counters.addEdge(from.getAddress(), to));
        }
    }

    /** The label of {@code target}, or of an exit if that is outside the region. */
    private Label getLabel(DecodedInstruction target) {
        if (inlinedCall != null && !region.contains(target)) {
            return getInlinedExit(inlinedCall);
        }
        Label label = labels[target.getOrdinal()];
        if (label == null) {
            label = region.contains(target)
                    ? new Label()
                    : compiler.deoptimizationStub.createExit(target, List.of()).getLabel();
            labels[target.getOrdinal()] = label;
        }
        return label;
    }

    /** The exit that executes {@code inlined} again. */
    Label getInlinedExit(InlinedCall inlined) {
        if (!facts.isRestartable()) {
            compiler.unrestartableCalls.add(inlined.call);
        }
        return inlined.exit.getLabel();
    }
}
