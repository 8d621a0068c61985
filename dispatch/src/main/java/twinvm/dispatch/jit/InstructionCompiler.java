package twinvm.dispatch.jit;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.OperandSource;
import twinvm.dispatch.isa.StandardSource;
import twinvm.dispatch.operations.GuardedTemplate;
import twinvm.dispatch.operations.Operation;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Restart;

/** Generates the operation of one instruction, with its operands as host locals and constants. */
final class InstructionCompiler implements GuardedTemplate.Site {
    private final RegionCompiler region;
    private final DecodedInstruction instruction;
    private final Handler handler;
    private final CompilationUnit unit;
    private final CodeAssembler code;
    private final VirtualFrame frame;
    private final Facts facts;
    private DeoptimizationStub.@Nullable Exit exit;

    InstructionCompiler(RegionCompiler region, DecodedInstruction instruction) {
        this.region = region;
        this.instruction = instruction;
        this.handler = instruction.getHandler();
        this.unit = region.compiler.unit;
        this.code = region.compiler.code;
        this.frame = region.frame;
        this.facts = region.compiler.facts;
    }

    /** Generates an instruction after which the next one follows, and stores its result. */
    void emitStatement() {
        int resultSlot = instruction.getResultSlot();
        int top = instruction.getCalleeBase() - handler.getPopCount();
        if (handler.getShuffle() != null) {
            frame.emitShuffle(instruction);
        } else if (isCopy()) {
            Value value = getOperand(0);
            frame.popTo(top);
            if (resultSlot == top && handler.getPushCount() > 0) {
                frame.push(resultSlot, value);
            } else {
                frame.assign(resultSlot, value);
            }
        } else {
            if (handler.getOperation() == Operation.RUN_NATIVE) {
                emitNativePrologue();
            }
            emitExpression();
            frame.popTo(top);
            if (resultSlot != DecodedInstruction.NO_SLOT) {
                frame.store(resultSlot, handler.getTemplate().getResultType(), hasNonNullResult());
            }
        }
    }

    /** A native method reads its arguments from the frame. One that would throw for all frames is not even called. */
    private void emitNativePrologue() {
        if (unit.entry.oftenRequiresFrames) {
            code.loadThreadField("inCompiledCode", "Z");
            code.ifne(getOrCreateExit().withTrap(Restart.FRAMES_REQUIRED).getLabel());
        }
        for (int slot = 0; slot < unit.entry.getArity(); slot++) {
            storeInFrame(slot, slot);
        }
    }

    /** Whether the result is the operand itself. A popped operand's home is about to be reused, so it is not shared. */
    private boolean isCopy() {
        return switch (handler.getOperation()) {
            case MOVE, MOVE_WIDE, LOAD_CONSTANT, LOAD_CONSTANT_WIDE ->
                handler.getPopCount() == 0 || handler.getPushCount() == 0;
            default -> false;
        };
    }

    private boolean hasNonNullResult() {
        return switch (handler.getOperation()) {
            case NEW_INSTANCE, NEW_ARRAY, LOAD_CONSTANT_OBJECT -> true;
            default -> false;
        };
    }

    /** Generates the operation, which leaves its result on the host's operand stack. */
    void emitExpression() {
        GuardedTemplate template = handler.getTemplate().getGuarded();
        Label tryEnd = template.mayTrap() ? startTryBlock() : null;
        template.emit(code, this, frame.firstFreeLocal);
        if (tryEnd != null) {
            code.mark(tryEnd);
            facts.setUncontended(false);
        }
        if (template.hasSideEffect()) {
            facts.setRestartable(false);
        }
    }

    private Label startTryBlock() {
        int liveTop = DeoptimizationStub.getLiveTop(instruction);
        frame.flush(liveTop);
        return region.compiler.deoptimizationStub.startTryBlock(instruction, liveTop);
    }

    /** The exit that makes the interpreter execute this instruction. Call it before the frame has changed. */
    DeoptimizationStub.Exit getOrCreateExit() {
        if (exit == null) {
            exit = region.compiler.deoptimizationStub.createExit(instruction, frame.getDeferredStores());
        }
        return exit;
    }

    @Override
    public Label getExit() {
        return region.inlinedCall != null
                ? region.getInlinedExit(region.inlinedCall)
                : getOrCreateExit().getLabel();
    }

    @Override
    public void emitNonZeroGuard(int parameter) {
        emitNonZeroGuard(getOperand(parameter));
    }

    void emitNonZeroGuard(Value value) {
        if (!facts.isNonZero(value)) {
            value.emitLoad(code, Type.INT_TYPE);
            code.ifeq(getExit());
            facts.setNonZero(value, true);
        }
    }

    @Override
    public void emitEvent() {
        if (unit.countsEvents) {
            Label tryEnd = startTryBlock();
            code.loadObject(CodeAssembler.THREAD);
            code.callVirtual(GuestThread.class, "countEvent", "()V");
            code.mark(tryEnd);
        } else if (!facts.isUncontended()) {
            code.loadThreadField("countsEvents", "Z");
            code.ifne(getExit());
            facts.setUncontended(true);
        }
    }

    @Override
    public void loadParameter(int parameter) {
        Type type = handler.getTemplate().getParameterType(parameter);
        switch (handler.getTemplate().getRole(parameter)) {
            case OPERAND -> getOperand(parameter).emitLoad(code, type);
            case THREAD -> code.loadObject(CodeAssembler.THREAD);
            case MEMORY -> code.loadObject(CodeAssembler.MEMORY);
            case HEAP -> code.loadConstant(unit.jit.heap, type);
            case METHOD_AREA -> code.loadConstant(unit.jit.methodArea, type);
            case CONSTANT -> code.loadConstant(instruction.getConstant(), type);
            case ARGUMENTS -> {
                code.iconst(instruction.getArgumentCount());
                code.newarray(Type.LONG_TYPE);
                for (int i = 0; i < instruction.getArgumentCount(); i++) {
                    code.dup();
                    code.iconst(i);
                    frame.load(instruction.getArgumentSlot(i), Type.LONG_TYPE);
                    code.astore(Type.LONG_TYPE);
                }
            }
        }
    }

    private Value getOperand(int parameter) {
        OperandSource source = handler.getSource(parameter);
        int word = handler.getOperandIndex(parameter);
        if (source == StandardSource.FRAME_POINTER) {
            return Value.ofLocal(CodeAssembler.FP, Type.INT_TYPE);
        } else if (source != StandardSource.LITERAL) {
            return frame.getValue(instruction.getParameterSlot(parameter));
        } else if (handler.getTemplate().getParameterType(parameter).getSize() == 1) {
            return Value.ofConstant(instruction.getOperand(word), Type.INT_TYPE);
        }
        long high = (long) instruction.getOperand(word + 1) << Integer.SIZE;
        return Value.ofConstant(high | Integer.toUnsignedLong(instruction.getOperand(word)), Type.LONG_TYPE);
    }

    /** Copies the value of the slot {@code from} to the slot {@code to} of the thread's stack. */
    void storeInFrame(int from, int to) {
        code.loadSlotAddress(to);
        frame.load(from, Type.LONG_TYPE);
        code.astore(Type.LONG_TYPE);
    }
}
