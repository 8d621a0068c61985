package twinvm.dispatch.jit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.EdgeCounters;
import twinvm.dispatch.codegen.HiddenClassBuilder;
import twinvm.dispatch.codegen.HostAssembler;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.threads.GuestThread;

/**
 * Generates the {@link CompiledCode} of a unit: the entry check here, the instructions in {@link RegionCompiler}, and the
 * exits in {@link DeoptimizationStub}. For {@code int getNextCount() { return next.count + 1; }} it is, as Java:
 *
 * <pre>{@code
 * public long call(GuestThread thread, int fp, long first) {
 *     if (thread.countsEvents || fp + 4 > thread.stackLimit) return super.call(thread, fp, first);
 *     int slot0 = (int) first, slot2 = memory[slot0 + 2];
 *     if (slot2 == 0) return deoptimize(null, saveSlots(UNIT, slot0, slot2, 0, 0), thread, fp, 2);
 *     slot2 = memory[slot2 + 3];
 *     slot2 = slot2 + 1;
 *     return slot2;
 * }
 * }</pre>
 */
final class TemplateCompiler {
    private static final int MAX_CLASS_NAME_LENGTH = 200;

    final CompilationUnit unit;
    final CodeAssembler code;
    final Facts facts = new Facts();
    final DeoptimizationStub deoptimizationStub;
    final @Nullable EdgeCounters edgeCounters;

    /** The inlined calls that turned out to have a guard after a side effect. If there are any, the code is invalid. */
    final List<DecodedInstruction> unrestartableCalls = new ArrayList<>();

    private final HiddenClassBuilder<CompiledCode> classBuilder;
    private final VirtualFrame frame;
    private final int arity;

    TemplateCompiler(CompilationUnit unit) {
        this.unit = unit;
        this.arity = unit.entry.getArity();
        this.classBuilder =
                new HiddenClassBuilder<>(CompiledCode.class, formatClassName(unit), ClassWriter.COMPUTE_MAXS);
        this.code = new CodeAssembler(classBuilder, arity);
        this.frame = createFrame();
        this.deoptimizationStub = new DeoptimizationStub(code, frame, unit, getCheckedFpLocal());
        this.edgeCounters = unit.jit.counting
                ? unit.jit.counters.createEdgeCounters(unit.entry.getMethod(), unit.region.countEdges())
                : null;
    }

    private static String formatClassName(CompilationUnit unit) {
        GuestMethod method = unit.entry.getMethod();
        char[] name = (method.getOwner().getName() + "_" + method.getName()).toCharArray();
        for (int i = 0; i < name.length; i++) {
            name[i] = Character.isLetterOrDigit(name[i]) ? name[i] : '_';
        }
        return unit.tier.classPrefix + new String(name, 0, Math.min(name.length, MAX_CLASS_NAME_LENGTH)) + "_"
                + unit.entry.start.getOffset();
    }

    private VirtualFrame createFrame() {
        SlotUsage usage = new SlotUsage(unit.region);
        // The host arguments are not in the frame either.
        BitSet spilled = (BitSet) usage.written.clone();
        spilled.set(0, arity);
        usage.used.or(spilled);
        unit.spilledSlots = new int[spilled.cardinality()];
        for (int i = 0, slot = -1; i < unit.spilledSlots.length; i++) {
            slot = spilled.nextSetBit(slot + 1);
            unit.spilledSlots[i] = slot;
        }
        Object[] fixedTypes = new Object[getCheckedFpLocal() + 1];
        Arrays.fill(fixedTypes, Opcodes.TOP);
        fixedTypes[CodeAssembler.MEMORY] = "[I";
        fixedTypes[CodeAssembler.THREAD] = Type.getInternalName(GuestThread.class);
        fixedTypes[CodeAssembler.FP] = Opcodes.INTEGER;
        fixedTypes[CodeAssembler.ORDINAL] = Opcodes.INTEGER;
        fixedTypes[getCheckedFpLocal()] = unit.checksCalls ? Opcodes.INTEGER : Opcodes.TOP;
        return new VirtualFrame(code, facts, usage, fixedTypes, fixedTypes.length);
    }

    /** The last host local before those of the slots. */
    private int getCheckedFpLocal() {
        return Math.max(CodeAssembler.ORDINAL + 1, CodeAssembler.FIRST_ARGUMENT + 2 * arity);
    }

    /** Generates the host method, and returns its size in bytes. */
    int compile() {
        emitEntryCheck();
        emitPrologue();
        new RegionCompiler(this, unit.region, unit.calls, frame, null).emitRegion(unit.entry.start);
        deoptimizationStub.emitStub();
        return code.endMethod();
    }

    CompiledCode instantiate(GuestThread thread) {
        CompiledCode result = classBuilder.instantiate();
        result.bind(unit);
        unit.tier.warmUp(result, thread, unit.region.hasLoop());
        return result;
    }

    /** Leaves the call to the superclass, which interprets it, unless the code's assumptions hold. */
    private void emitEntryCheck() {
        Label slowPath = new Label();
        Label body = new Label();
        if (!unit.countsEvents) {
            code.loadThreadField("countsEvents", "Z");
            code.ifne(slowPath);
            facts.setUncontended(true);
        }
        if (unit.tier == Tier.BASELINE) {
            code.emitPromotionCheck(unit, slowPath);
        }
        code.loadSum(CodeAssembler.FP, unit.frameSlots);
        code.loadThreadField("stackLimit", "I");
        code.ificmple(body);
        code.markInEntryCheck(slowPath);
        if (unit.tier == Tier.BASELINE) {
            code.loadObject(0);
            code.callVirtual(CompiledCode.class, "continuesWarmUp", "()Z");
            code.ifne(slowPath);
        }
        loadOwnArguments(arity);
        code.invokespecial(
                Type.getInternalName(CompiledCode.class), "call", CodeAssembler.getCallDescriptor(arity), false);
        code.areturn(Type.LONG_TYPE);
        code.markInEntryCheck(body);
        if (unit.countsEvents && unit.entry.isMethodEntry()) {
            emitCallEvent();
        }
    }

    private void emitCallEvent() {
        Label done = new Label();
        code.loadThreadField("countsEvents", "Z");
        code.ifeq(done);
        loadOwnArguments(CompiledCode.MAX_ARITY);
        code.callVirtual(CompiledCode.class, "countCall", "(" + HostAssembler.THREAD_DESCRIPTOR + "IJJJJ)V");
        code.markInEntryCheck(done);
    }

    /** Loads the receiver and the parameters, with zeros up to {@code paddedArity}. */
    private void loadOwnArguments(int paddedArity) {
        code.loadObject(0);
        code.loadObject(CodeAssembler.THREAD);
        code.loadInt(CodeAssembler.FP);
        for (int i = 0; i < paddedArity; i++) {
            (i < arity ? getHostArgument(i) : Value.ofConstant(0, Type.LONG_TYPE)).emitLoad(code, Type.LONG_TYPE);
        }
    }

    private static Value getHostArgument(int index) {
        return Value.ofLocal(CodeAssembler.FIRST_ARGUMENT + 2 * index, Type.LONG_TYPE);
    }

    /** Initializes every host local. */
    private void emitPrologue() {
        GuestMethod method = unit.entry.getMethod();
        boolean isMethodEntry = unit.entry.isMethodEntry();
        if (isMethodEntry && edgeCounters != null) {
            code.emitIncrement(edgeCounters, EdgeCounters.CALLS);
        }
        int argumentCount = method.getArgumentSlotCount();
        BitSet used = frame.usage.used;
        for (int slot = used.nextSetBit(0); slot >= 0; slot = used.nextSetBit(slot + 1)) {
            if (slot < arity) {
                frame.assign(slot, getHostArgument(slot));
            } else if (isMethodEntry && slot >= argumentCount) {
                frame.clear(slot);
            } else {
                code.loadSlotAddress(slot);
                code.loadSlot(Type.LONG_TYPE);
                frame.store(slot, Type.LONG_TYPE, false);
            }
        }
        if (isMethodEntry && !method.hasAnyFlag(Opcodes.ACC_STATIC)) {
            facts.setNonZero(frame.getHome(0), true);
        }
        deoptimizationStub.emitSaveCheckedFp();
        code.iconst(0);
        code.storeInt(CodeAssembler.ORDINAL);
        code.loadConstant(unit.jit.heap, Heap.class);
        code.callVirtual(Heap.class, "getMemory", "()[I");
        code.storeObject(CodeAssembler.MEMORY);
    }
}
