package twinvm.translator.backend.dalvik;

import java.util.HashMap;
import java.util.Map;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.regalloc.LiveInterval;
import twinvm.translator.regalloc.Webs;

/**
 * Merges the web of a cast with that of its operand even if both are live, since they hold the same object. {@code
 * check-cast} works in place, and ART's verifier then replaces the register's type. So the merge is valid only where no
 * instruction needs the operand's type, or that of another cast of it.
 */
final class CastCoalescer {
    private CastCoalescer() {}

    static void run(Webs webs) {
        Map<SsaInstruction, LiveInterval> narrowed = new HashMap<>();
        for (SsaInstruction cast : webs.values) {
            if (cast.op != Op.CAST) {
                continue;
            }
            SsaInstruction object = cast.getOperand(0);
            LiveInterval live = webs.liveness.computeReadInterval(cast);
            if (object.op != Op.CAST
                    && !object.isConstant()
                    && (isUsedAsAnyObject(object) || isOnlyKeptAlive(webs, object, live))) {
                LiveInterval others = narrowed.get(object);
                if (others == null || !others.overlaps(live)) {
                    narrowed.put(object, others == null ? live : others.union(live));
                    webs.getWeb(object).merge(webs.getWeb(cast));
                }
            }
        }
    }

    /** Whether {@code object} has keep-alive uses, which need no type, and is not read within {@code ranges}. */
    private static boolean isOnlyKeptAlive(Webs webs, SsaInstruction object, LiveInterval ranges) {
        return webs.keepAliveIntervals.containsKey(object)
                && !webs.liveness.computeReadInterval(object).overlaps(ranges);
    }

    private static boolean isUsedAsAnyObject(SsaInstruction object) {
        if (SsaTypes.OBJECT.equals(SsaTypes.findDeclaredType(object))) {
            return true;
        }
        for (SsaInstruction user : object.getUsers()) {
            boolean untyped = switch (user.op) {
                case CAST, INSTANCE_OF, IF, MONITOR_ENTER, MONITOR_EXIT, BIND, KEEP_ALIVE -> true;
                case INVOKE -> user.getCallKind() == CallKind.INTERFACE && user.getOperandCount() == 1;
                default -> false;
            };
            if (!untyped) {
                return false;
            }
        }
        return true;
    }
}
