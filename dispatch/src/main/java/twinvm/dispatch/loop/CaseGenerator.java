package twinvm.dispatch.loop;

import static twinvm.dispatch.codegen.LoopAssembler.CODE_SPACE;
import static twinvm.dispatch.codegen.LoopAssembler.MEMORY;
import static twinvm.dispatch.codegen.LoopAssembler.PC;
import static twinvm.dispatch.codegen.LoopAssembler.STACK;
import static twinvm.dispatch.codegen.LoopAssembler.THREAD;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import twinvm.dispatch.code.CodeSpace;
import twinvm.dispatch.codegen.CallStubs;
import twinvm.dispatch.codegen.LoopAssembler;
import twinvm.dispatch.codegen.StackCache;
import twinvm.dispatch.isa.CallingConvention;
import twinvm.dispatch.isa.CaseContext;
import twinvm.dispatch.isa.ControlFlow;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.operations.OperationTemplate;
import twinvm.dispatch.operations.ParameterRole;
import twinvm.runtime.threads.GuestThread;

/** Generates one case of a loop: a single handler, or the sequence of handlers of a superinstruction. */
final class CaseGenerator {
    private static final int NO_CHECKPOINT = -1;

    private final LoopAssembler code;
    private final CallingConvention convention;
    private final SharedTails tails;
    private final StackCache stackCache;
    private final boolean singleStep;

    /** The distance from {@code pc} to the current instruction. {@code pc} is updated only where it is observable. */
    private int pendingAdvance;

    /** The distance from {@code pc} to the instruction that a side exit can resume at, or {@link #NO_CHECKPOINT}. */
    private int checkpoint;

    /** A single-step loop calls the operations' methods. A main loop inlines their fast paths. */
    CaseGenerator(LoopAssembler code, CallingConvention convention, SharedTails tails, boolean singleStep) {
        this.singleStep = singleStep;
        this.code = code;
        this.convention = convention;
        this.tails = tails;
        this.stackCache = new StackCache(code);
    }

    /**
     * Generates the case for {@code sequence}, and returns the number of handlers that it contains. If a suffix of the
     * sequence is one of {@code cases} and no operand is cached, it jumps to that case: the size of the loop is what
     * limits the number of superinstructions.
     */
    int generate(List<Handler> sequence, Map<List<Handler>, Label> cases) {
        for (int i = 0; i < sequence.size(); i++) {
            Label suffix = i > 0 && stackCache.isFlushed() ? cases.get(sequence.subList(i, sequence.size())) : null;
            if (suffix != null) {
                stackCache.synchronize();
                advancePc(pendingAdvance);
                code.goTo(suffix);
                return i;
            }
            Handler handler = sequence.get(i);
            prepareFrame(handler);
            emitHandler(handler, i == sequence.size() - 1);
            if (!handler.canContinue() || handler.takesArguments()) {
                return sequence.size();
            }
            if (!onlyPushes(handler)) {
                checkpoint = NO_CHECKPOINT;
            }
            pendingAdvance += 1 + handler.getOperandWordCount();
        }
        stackCache.synchronize();
        code.iconst(pendingAdvance);
        code.goTo(tails.markUsed(tails.advance));
        return sequence.size();
    }

    /**
     * Updates {@code pc} and the frame as far as {@code handler} can observe them. A side exit resumes at {@code pc},
     * which may stay at an earlier instruction if those in between have only pushed values: they are executed again.
     */
    private void prepareFrame(Handler handler) {
        if (stackCache.isFlushed()) {
            checkpoint = pendingAdvance;
        }
        boolean mayExit = !singleStep && handler.getTemplate().hasSideExit();
        boolean transfers = handler.getControlFlow() != ControlFlow.NEXT;
        if (handler.takesArguments() || (mayExit && (transfers || checkpoint == NO_CHECKPOINT))) {
            stackCache.flush();
            checkpoint = pendingAdvance;
        }
        if (transfers || mayExit) {
            advancePc(transfers ? pendingAdvance : checkpoint);
            checkpoint = 0;
        }
    }

    private static boolean onlyPushes(Handler handler) {
        return handler.getPopCount() == 0
                && handler.getPushCount() > 0
                && !handler.getTemplate().mayRestart();
    }

    private void advancePc(int distance) {
        if (distance != 0) {
            code.iinc(PC, distance);
            pendingAdvance -= distance;
        }
    }

    private void emitHandler(Handler handler, boolean endsCase) {
        Handler.Shuffle shuffle = handler.getShuffle();
        if (shuffle != null) {
            stackCache.shuffle(shuffle.before(), shuffle.after());
            return;
        }
        int operandDistance = pendingAdvance + 1;
        CaseContext context = new CaseContext(
                code, stackCache, convention, operandDistance, operandDistance + handler.getOperandWordCount());
        OperationTemplate template = handler.getTemplate();
        Type resultType = template.getResultType();
        Runnable emitResult = () -> emitOperation(handler, context);
        stackCache.pop(handler.getPopCount());
        switch (handler.getControlFlow()) {
            case NEXT -> {
                if (handler.takesArguments()) {
                    emitWithArgumentList(handler, context, emitResult);
                } else {
                    handler.getSink().emitStore(context, resultType, emitResult, endsCase);
                }
            }
            case JUMP -> {
                stackCache.synchronize();
                emitResult.run();
                code.visitJumpInsn(template.getJumpOpcode(), tails.markUsed(tails.jump));
            }
            case SWITCH, CALL -> {
                stackCache.synchronize();
                emitResult.run();
                code.goTo(tails.markUsed(handler.isCall() ? tails.call : tails.jumpToResult));
            }
            case RETURN -> {
                emitResult.run();
                code.convertToSlot(resultType);
                convention.emitCalleeExit(code, resultType.getSize());
                code.goTo(tails.markUsed(tails.returnResult));
            }
            case THROW -> {
                emitResult.run();
                code.goTo(tails.exitLoop);
            }
        }
    }

    /** Leaves the operation's result on the host's operand stack. */
    private void emitOperation(Handler handler, CaseContext context) {
        OperationTemplate template = handler.getTemplate();
        if (singleStep) {
            template.emit(code, parameter -> loadParameter(handler, parameter, context));
            return;
        }
        // A parameter that the fast path uses repeatedly is fetched once.
        Map<Integer, Integer> locals = new HashMap<>();
        for (int parameter = 0; parameter < template.getParameterCount(); parameter++) {
            ParameterRole role = template.getRole(parameter);
            if (role != ParameterRole.THREAD
                    && role != ParameterRole.MEMORY
                    && template.countFastPathLoads(parameter) > 1) {
                Type type = template.getParameterType(parameter);
                int local = stackCache.allocateLocal(type);
                loadParameter(handler, parameter, context);
                code.store(local, type);
                locals.put(parameter, local);
            }
        }
        OperationTemplate.ParameterLoader loader = parameter -> {
            Integer local = locals.get(parameter);
            if (local == null) {
                loadParameter(handler, parameter, context);
            } else {
                code.load(local, template.getParameterType(parameter));
            }
        };
        template.emitFastPath(code, loader, stackCache.getFirstFreeLocal());
    }

    /** The length of such an instruction depends on its list, so it is never part of a superinstruction. */
    private void emitWithArgumentList(Handler handler, CaseContext context, Runnable emitResult) {
        Type type = handler.getTemplate().getResultType();
        emitResult.run();
        code.store(LoopAssembler.FIRST_TEMPORARY, type);
        convention.emitDiscardArguments(code, context.listDistance());
        handler.getSink().emitStore(context, type, () -> code.load(LoopAssembler.FIRST_TEMPORARY, type), true);
        convention.emitAddressAfterList(code, context.listDistance());
        code.storeInt(PC);
        code.goTo(tails.dispatchNext);
    }

    private void loadThreadField(String name, Type type) {
        code.loadObject(THREAD);
        code.getField(GuestThread.class, name, type.getDescriptor());
    }

    private void loadParameter(Handler handler, int parameter, CaseContext context) {
        Type type = handler.getTemplate().getParameterType(parameter);
        switch (handler.getTemplate().getRole(parameter)) {
            case OPERAND ->
                Objects.requireNonNull(handler.getSource(parameter))
                        .emitLoad(context, handler.getOperandIndex(parameter), type);
            case THREAD -> code.loadObject(THREAD);
            case MEMORY -> code.loadObject(MEMORY);
            case HEAP -> loadThreadField("heap", type);
            case METHOD_AREA -> loadThreadField("methodArea", type);
            case CONSTANT -> {
                code.loadObject(CODE_SPACE);
                code.getField(CodeSpace.class, "constants", "[Ljava/lang/Object;");
                code.loadSum(PC, pendingAdvance);
                code.aload(InstructionAdapter.OBJECT_TYPE);
                code.checkcast(type);
            }
            case ARGUMENTS -> {
                code.loadObject(STACK);
                convention.emitPassArguments(code, context.listDistance());
                code.loadWord(context.listDistance());
                code.callStatic(CallStubs.class, "readArguments", "([JII)[J");
            }
        }
    }
}
