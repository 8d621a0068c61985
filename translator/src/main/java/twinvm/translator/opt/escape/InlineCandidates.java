package twinvm.translator.opt.escape;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.translator.SourceMethod;
import twinvm.translator.frontend.SsaBuilder;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.RemarkLog;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.Symbol;
import twinvm.translator.opt.escape.StaticResolver.Member;

/** Finds the single target of a call and builds its SSA form, if it is small and has no handlers or monitors. */
final class InlineCandidates {
    /** The maximum size of an inlined method in ASM nodes, which include labels and line numbers. */
    private static final int MAX_SIZE = 120;

    private static final SsaBuilder.Options BUILDER_OPTIONS = new SsaBuilder.Options(false, false, false);

    private final SsaMethod caller;
    private final StaticResolver resolver;

    private final Map<String, @Nullable SsaMethod> built = new HashMap<>();

    InlineCandidates(SsaMethod caller, StaticResolver resolver) {
        this.caller = caller;
        this.resolver = resolver;
    }

    static boolean isObjectConstructorCall(SsaInstruction call) {
        return call.symbol instanceof Symbol.MethodRef callee
                && callee.name().equals("<init>")
                && callee.owner().equals(SsaTypes.OBJECT);
    }

    /** The value that {@code body} returns, if every return has the same operand; otherwise null. */
    static @Nullable SsaInstruction findUniqueResult(SsaMethod body) {
        SsaInstruction only = null;
        for (SsaBlock block : body.getBlocks()) {
            SsaInstruction end = block.getTerminator();
            if (end.op == Op.RETURN && end.getOperandCount() == 1) {
                if (only != null && only != end.getOperand(0)) {
                    return null;
                }
                only = end.getOperand(0);
            }
        }
        return only;
    }

    /**
     * Returns null if {@code call} cannot be inlined. {@code receiverType} is the receiver's exact class, or null if
     * that is unknown; a constructor requires it.
     */
    @Nullable
    SsaMethod findTarget(SsaInstruction call, @Nullable String receiverType) {
        if (!(call.symbol instanceof Symbol.MethodRef callee)
                || call.getCallKind() == CallKind.POLYMORPHIC
                || isObjectConstructorCall(call)) {
            return null;
        }
        String descriptor = callee.descriptor();
        Member target = selectMethod(call, callee, descriptor, receiverType);
        if (target == null || (callee.name().equals("<init>") && receiverType == null)) {
            return null;
        }
        String key = target.owner().name + "." + callee.name() + descriptor;
        if (!built.containsKey(key)) {
            built.put(key, build(caller.classes.findMethodBody(target.owner().name, callee.name(), descriptor)));
        }
        return built.get(key);
    }

    private @Nullable Member selectMethod(
            SsaInstruction call, Symbol.MethodRef callee, String descriptor, @Nullable String receiverType) {
        String named = StaticResolver.toInternalName(callee.owner());
        Member resolved = resolver.findMethod(named, callee.name(), descriptor);
        if (resolved == null
                || !resolver.canResolveClass(call, callee.owner())
                || !resolver.canAccess(call, resolved)) {
            return null;
        }
        if (hasAnyFlag(resolved, Opcodes.ACC_STATIC) || call.getCallKind() == CallKind.STATIC) {
            boolean canLink = hasAnyFlag(resolved, Opcodes.ACC_STATIC) && call.getCallKind() == CallKind.STATIC;
            return canLink && resolver.canInitialize(call, resolved.owner().name) ? resolved : null;
        }
        if (call.getCallKind() == CallKind.DIRECT || call.getCallKind() == CallKind.SUPER) {
            return call.getCallKind() == CallKind.DIRECT
                            && resolved.owner().name.equals(named)
                    ? resolved
                    : null;
        }
        if (hasAnyFlag(resolved, Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)
                || (resolved.owner().access & Opcodes.ACC_FINAL) != 0) {
            return call.getCallKind() == CallKind.VIRTUAL ? resolved : null;
        }
        if (receiverType == null || !resolver.isSubtype(receiverType, callee.owner())) {
            return null;
        }
        Member selected = resolver.findMethod(StaticResolver.toInternalName(receiverType), callee.name(), descriptor);
        return selected != null && overrides(selected, resolved) ? selected : null;
    }

    private static boolean overrides(Member selected, Member resolved) {
        if (hasAnyFlag(selected, Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) {
            return false;
        }
        return hasAnyFlag(resolved, Opcodes.ACC_PUBLIC)
                ? hasAnyFlag(selected, Opcodes.ACC_PUBLIC)
                : hasAnyFlag(resolved, Opcodes.ACC_PROTECTED)
                        || StaticResolver.isInSamePackage(selected.owner().name, resolved.owner().name);
    }

    private static boolean hasAnyFlag(Member member, int flags) {
        return (member.access() & flags) != 0;
    }

    private @Nullable SsaMethod build(@Nullable SourceMethod source) {
        if (source == null
                || source.node().instructions.size() > MAX_SIZE
                || (source.node().access & Opcodes.ACC_SYNCHRONIZED) != 0) {
            return null;
        }
        SsaMethod body = new SsaMethod(source, caller.classes, caller.target, new RemarkLog(false));
        body.keepsAlive = caller.keepsAlive;
        try {
            SsaBuilder.build(body, BUILDER_OPTIONS);
        } catch (IllegalArgumentException _) {
            return null; // malformed: its own translation reports that when it is called
        }
        boolean returns = false;
        for (SsaBlock block : body.getBlocks()) {
            returns |= block.getTerminator().op == Op.RETURN;
            for (SsaInstruction current : block) {
                if (current.op == Op.TRY
                        || current.op.isMonitor()
                        || (current.op == Op.INVOKE && mayBeCallerSensitive(current))) {
                    return null;
                }
            }
        }
        return returns ? body : null;
    }

    private static boolean mayBeCallerSensitive(SsaInstruction call) {
        if (!(call.symbol instanceof Symbol.MethodRef callee)) {
            return true;
        }
        String owner = callee.owner();
        return owner.contains("/reflect/")
                || owner.startsWith("Ljava/lang/invoke/")
                || owner.startsWith("Ljava/lang/Class")
                || owner.equals("Ljava/lang/StackWalker;");
    }
}
