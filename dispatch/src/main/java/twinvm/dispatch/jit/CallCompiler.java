package twinvm.dispatch.jit;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.operations.Operation;
import twinvm.runtime.classes.GuestMethod;

/** Generates one call: as a host call of the callee's {@link CompiledCode}, or as the callee's own instructions. */
final class CallCompiler {
    private final RegionCompiler region;
    private final InstructionCompiler operation;
    private final DecodedInstruction call;
    private final TemplateCompiler compiler;
    private final CodeAssembler code;
    private final VirtualFrame frame;

    CallCompiler(RegionCompiler region, InstructionCompiler operation, DecodedInstruction call) {
        this.region = region;
        this.operation = operation;
        this.call = call;
        this.compiler = region.compiler;
        this.code = compiler.code;
        this.frame = region.frame;
    }

    void emitCall() {
        CallBinding binding = region.calls[call.getOrdinal()];
        if (binding != null) {
            emitGuard(binding);
        }
        Type resultType =
                binding != null && binding.body() != null ? emitInlinedCall(binding.body()) : emitHostCall(binding);
        frame.popTo(call.getCalleeBase());
        if (call.getResultSize() > 0) {
            frame.store(call.getResultSlot(), resultType, false);
        } else if (resultType.getSize() > 0) {
            code.pop2();
        }
    }

    private void emitGuard(CallBinding binding) {
        if (binding.guard() == CallBinding.Guard.NONE) {
            return;
        }
        Value receiver = frame.getValue(call.getArgumentSlot(0));
        operation.emitNonZeroGuard(receiver);
        if (binding.guard() == CallBinding.Guard.NOT_OVERRIDDEN) {
            emitOverrideGuard(binding.callee().getMethod());
        } else if (binding.receiverClass() != null) {
            code.loadObject(CodeAssembler.MEMORY);
            receiver.emitLoad(code, Type.INT_TYPE);
            code.aload(Type.INT_TYPE);
            code.iconst(binding.receiverClass().getId());
            code.ificmpne(operation.getExit());
        }
    }

    private void emitOverrideGuard(GuestMethod callee) {
        if (!callee.hasAnyFlag(Opcodes.ACC_FINAL) && !callee.getOwner().hasAnyFlag(Opcodes.ACC_FINAL)) {
            code.loadConstant(callee, GuestMethod.class);
            code.getField(GuestMethod.class, "isOverridden", "Z");
            code.ifne(operation.getExit());
        }
    }

    /** Leaves the result as a slot holds it. */
    private Type emitHostCall(@Nullable CallBinding binding) {
        int base = call.getCalleeBase();
        if (binding == null) {
            operation.emitExpression();
            code.getField(GuestMethod.class, "compiledCode", "Ljava/lang/Object;");
            code.checkcast(Type.getType(CompiledCode.class));
        } else {
            code.loadConstant(binding.callee(), JitEntryPoint.class);
            code.getField(JitEntryPoint.class, "callTarget", Type.getDescriptor(CompiledCode.class));
        }
        for (int i = CompiledCode.MAX_ARITY; i < call.getArgumentCount(); i++) {
            operation.storeInFrame(call.getArgumentSlot(i), base + i);
        }
        // If the call traps, the callee has stored the arguments.
        frame.flush(base);
        code.loadObject(CodeAssembler.THREAD);
        code.loadSum(CodeAssembler.FP, base);
        // The callee of a method handle may have fewer parameters than the call has arguments.
        boolean isPadded = call.getHandler().getOperation() == Operation.CALL_COMPUTED || isColdCallee(binding);
        int arity = isPadded ? CompiledCode.MAX_ARITY : Math.min(call.getArgumentCount(), CompiledCode.MAX_ARITY);
        for (int i = 0; i < arity; i++) {
            if (i < call.getArgumentCount()) {
                frame.load(call.getArgumentSlot(i), Type.LONG_TYPE);
            } else {
                code.lconst(0);
            }
        }
        compiler.deoptimizationStub.emitBeforeCall(base);
        Label tryEnd = compiler.deoptimizationStub.startTryBlock(call, base);
        // Each site has an invokevirtual of its own, which the host JIT profiles and gives an inline cache.
        code.callVirtual(
                CompiledCode.class, isPadded ? "callWithPadding" : "call", CodeAssembler.getCallDescriptor(arity));
        code.mark(tryEnd);
        compiler.deoptimizationStub.emitAfterCall(base);
        compiler.facts.setUncontended(false);
        return Type.LONG_TYPE;
    }

    /**
     * Whether the callee's code may yet be replaced by optimized code. Such calls share one host call site, on whose
     * profile the host JIT cannot speculate.
     */
    private boolean isColdCallee(@Nullable CallBinding binding) {
        return binding != null && compiler.unit.tier == Tier.OPTIMIZED && binding.callee().tier == Tier.BASELINE;
    }

    /** Leaves the result, if there is one, as an int or a long. */
    private Type emitInlinedCall(CallBinding.InlinedBody body) {
        operation.emitEvent();
        RegionCompiler.InlinedCall outermost = region.inlinedCall;
        if (outermost == null) {
            outermost = new RegionCompiler.InlinedCall(call, operation.getOrCreateExit());
            compiler.facts.setRestartable(true);
        }
        RegionCompiler callee =
                new RegionCompiler(compiler, body.region(), body.calls(), createCalleeFrame(body), outermost);
        callee.emitRegion(body.region().instructions.getFirst());
        Type resultType = switch (call.getResultSize()) {
            case 0 -> Type.VOID_TYPE;
            case 1 -> Type.INT_TYPE;
            default -> Type.LONG_TYPE;
        };
        callee.emitInlinedEnd(frame, resultType);
        return resultType;
    }

    private VirtualFrame createCalleeFrame(CallBinding.InlinedBody body) {
        Value[] arguments = new Value[call.getArgumentCount()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = frame.getValue(call.getArgumentSlot(i));
        }
        SlotUsage usage = new SlotUsage(body.region());
        VirtualFrame callee =
                new VirtualFrame(code, compiler.facts, usage, frame.localTypes, frame.firstFreeLocal, arguments);
        for (int slot = usage.used.nextSetBit(0); slot >= 0; slot = usage.used.nextSetBit(slot + 1)) {
            if (slot < arguments.length && usage.written.get(slot)) {
                callee.assign(slot, arguments[slot]);
            } else if (slot >= arguments.length && (body.hasJumps() || usage.hasWideSlots())) {
                // The host's verifier needs every local of a stack map frame to have been assigned, and likewise
                // the second slot of a wide value, which may be copied but is never written.
                callee.clear(slot);
            }
        }
        return callee;
    }
}
