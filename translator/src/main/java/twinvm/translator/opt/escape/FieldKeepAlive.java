package twinvm.translator.opt.escape;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Keeps a reference field's value reachable wherever its object would have been, once that object is no longer
 * allocated. It inserts loads of the field, which {@link ScalarReplacement} then replaces like any other.
 */
final class FieldKeepAlive {
    private final SsaMethod method;
    private final SsaInstruction object;
    private final SsaInstruction store;

    /** For each phi that the object flows into, a phi of the field's value, which is null on the other paths. */
    private final Map<SsaInstruction, SsaInstruction> fieldPhis = new LinkedHashMap<>();

    private FieldKeepAlive(SsaMethod method, SsaInstruction object, SsaInstruction store) {
        this.method = method;
        this.object = object;
        this.store = store;
    }

    /** Adds the field that {@code store} writes to each keep-alive use of {@code object}, direct or through phis. */
    static void extendUses(SsaMethod method, SsaInstruction object, SsaInstruction store) {
        new FieldKeepAlive(method, object, store).extendUses();
    }

    private void extendUses() {
        List<SsaInstruction> aliases = new ArrayList<>(List.of(object));
        for (int i = 0; i < aliases.size(); i++) {
            SsaInstruction alias = aliases.get(i);
            for (SsaInstruction user : new LinkedHashSet<>(alias.getUsers())) {
                if (user.op == Op.KEEP_ALIVE) {
                    user.addOperand(loadField(alias, user));
                } else if (user.op == Op.PHI && !fieldPhis.containsKey(user)) {
                    fieldPhis.put(user, user.getBlock().add(method.createPhi(Kind.REFERENCE, user.origin)));
                    aliases.add(user);
                }
            }
        }
        fieldPhis.forEach((phi, fieldPhi) -> {
            for (int edge = 0; edge < phi.getOperandCount(); edge++) {
                fieldPhi.addOperand(
                        loadField(phi.getOperand(edge), phi.getUseBlock(edge).getTerminator()));
            }
        });
    }

    /** The field's value just before {@code anchor} if {@code value} is the object, and otherwise null. */
    private SsaInstruction loadField(SsaInstruction value, SsaInstruction anchor) {
        if (fieldPhis.containsKey(value)) {
            return requireNonNull(fieldPhis.get(value));
        }
        SsaInstruction result;
        if (value == object) {
            result = method.createFieldAccess(Op.FIELD_LOAD, store.getField(), store.origin)
                    .addOperand(object);
        } else {
            result = method.createConstant(Kind.REFERENCE, 0, anchor.origin);
        }
        anchor.insertBefore(result);
        return result;
    }
}
