package twinvm.dispatch.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.isa.ControlFlow;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.operations.Operation;
import twinvm.runtime.classes.GuestMethod;

/**
 * Decides which calls of a unit are devirtualized, and which are inlined.
 *
 * <p>An inlined callee has no frame. If anything unusual happens in it, the interpreter executes the whole call again.
 * So it may not loop, allocate, lock, or make a call that is not inlined, and its guards must precede its stores.
 * That admits accessors, most constructors, and short computations such as {@code String.charAt}.
 */
final class CallBinder {
    private static final int MAX_INLINE_DEPTH = 6;

    /** In instructions, with those of the callee's callees. */
    private static final int MAX_INLINE_SIZE = 60;

    final List<DecodedMethod> inlinedMethods = new ArrayList<>();

    private final TemplateJit jit;
    private final boolean inlines;
    private final boolean guardsClasses;
    private int remainingSize;

    /** {@code maxInlinedSize} limits the instructions of all inlined callees together. */
    CallBinder(TemplateJit jit, Tier tier, int maxInlinedSize) {
        this.jit = jit;
        this.inlines = maxInlinedSize > 0;
        this.guardsClasses = tier == Tier.OPTIMIZED;
        this.remainingSize = maxInlinedSize;
    }

    static boolean isDirect(DecodedInstruction instruction) {
        Operation operation = instruction.getHandler().getOperation();
        return operation == Operation.CALL_STATIC || operation == Operation.CALL_DIRECT;
    }

    /** The binding of {@code call}, or null if it must select its callee each time. */
    @Nullable
    CallBinding bindCall(DecodedInstruction call, boolean hasFailedSpeculation) {
        CallBinding binding = findCallee(call);
        if (binding == null || hasFailedSpeculation) {
            return binding == null || binding.guard() == CallBinding.Guard.RECEIVER_CLASS ? null : binding;
        }
        CallBinding inlined = inlines ? inline(binding, 1, Math.min(remainingSize, MAX_INLINE_SIZE)) : null;
        if (inlined != null) {
            remainingSize -= Objects.requireNonNull(inlined.body()).size();
            addInlinedMethods(inlined);
            return inlined;
        }
        return guardsClasses || binding.guard() != CallBinding.Guard.RECEIVER_CLASS ? binding : null;
    }

    private void addInlinedMethods(CallBinding binding) {
        inlinedMethods.add(binding.callee().start.getMethod());
        for (CallBinding nested : Objects.requireNonNull(binding.body()).calls()) {
            if (nested != null) {
                addInlinedMethods(nested);
            }
        }
    }

    private @Nullable CallBinding findCallee(DecodedInstruction call) {
        Operation operation = call.getHandler().getOperation();
        if (call.getConstant() instanceof GuestMethod declared) {
            JitEntryPoint callee = jit.findMethodEntry(declared);
            if (callee != null && isDirect(call)) {
                boolean isStatic = operation == Operation.CALL_STATIC;
                return new CallBinding(
                        callee, isStatic ? CallBinding.Guard.NONE : CallBinding.Guard.NON_NULL, null, null);
            } else if (callee != null && operation == Operation.CALL_VIRTUAL && !declared.isOverridden) {
                return new CallBinding(callee, CallBinding.Guard.NOT_OVERRIDDEN, null, null);
            }
        }
        CallProfiles.Profile profile = jit.profiles.findMonomorphicProfile(call);
        return profile == null
                ? null
                : new CallBinding(
                        Objects.requireNonNull(profile.callee()),
                        CallBinding.Guard.RECEIVER_CLASS,
                        profile.receiverClass(),
                        null);
    }

    /** {@code binding} with its callee's body, or null if that cannot be inlined within {@code maxSize}. */
    private @Nullable CallBinding inline(CallBinding binding, int depth, int maxSize) {
        if (depth > MAX_INLINE_DEPTH) {
            return null;
        }
        Region region = new Region(jit, binding.callee().start, maxSize);
        if (region.hasLoop() || !region.continuations.isEmpty()) {
            return null;
        }
        @Nullable
        CallBinding[] calls = new CallBinding[region.method.getInstructions().size()];
        int size = region.instructions.size();
        int frameSlots = region.method.getMethod().frameSlots;
        boolean hasJumps = !region.jumpTargets.isEmpty();
        boolean returns = false;
        for (DecodedInstruction instruction : region.instructions) {
            Handler handler = instruction.getHandler();
            returns |= handler.getControlFlow() == ControlFlow.RETURN;
            if (handler.isCall()) {
                CallBinding callee = findCallee(instruction);
                CallBinding nested = callee == null ? null : inline(callee, depth + 1, maxSize - size);
                if (nested == null) {
                    return null;
                }
                CallBinding.InlinedBody body = Objects.requireNonNull(nested.body());
                calls[instruction.getOrdinal()] = nested;
                size += body.size();
                frameSlots = Math.max(frameSlots, instruction.getCalleeBase() + body.frameSlots());
                hasJumps |= body.hasJumps();
            } else if (handler.getControlFlow() != ControlFlow.SWITCH
                    && handler.getTemplate().getGuarded().mayTrap()) {
                return null;
            }
        }
        CallBinding.InlinedBody body = new CallBinding.InlinedBody(region, calls, size, frameSlots, hasJumps);
        return returns ? new CallBinding(binding.callee(), binding.guard(), binding.receiverClass(), body) : null;
    }
}
