package twinvm.translator.opt.escape;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.SsaUpdater;

/** Removes an allocation that does not escape. Each of its fields, or elements, becomes a variable. */
final class ScalarReplacement {
    private static final String OUTCOME = "its object is scalar-replaced";

    private final SsaMethod method;
    private final StaticResolver resolver;
    private final SsaInstruction object;

    ScalarReplacement(SsaMethod method, StaticResolver resolver, SsaInstruction object) {
        this.method = method;
        this.resolver = resolver;
        this.object = object;
    }

    /** A call that still has the object as an operand, or null. Removes the casts of the object that it passes. */
    @Nullable
    SsaInstruction findNextCall() {
        method.getBlocks(); // removes the unreachable users
        for (int i = 0; i < object.getUsers().size(); i++) {
            SsaInstruction user = object.getUsers().get(i);
            if (user.op == Op.INVOKE) {
                return user;
            } else if (user.op == Op.CAST) {
                method.replace(user, object, OUTCOME);
                i = -1;
            }
        }
        return null;
    }

    void run() {
        if (object.isRemoved()) {
            return;
        }
        if (object.op == Op.NEW) {
            resolver.insertClassInitialization(
                    method, object, StaticResolver.toInternalName(object.getTypeDescriptor()));
        }
        keepFieldsAlive();
        Map<Object, List<SsaInstruction>> accessesByField = new LinkedHashMap<>();
        for (SsaInstruction user : getUsersInOrder()) {
            switch (user.op) {
                case FIELD_LOAD, FIELD_STORE, ARRAY_LOAD, ARRAY_STORE ->
                    accessesByField
                            .computeIfAbsent(getFieldKey(user), _ -> new ArrayList<>())
                            .add(user);
                case ARRAY_LENGTH -> replace(user, object.getOperand(0));
                case INSTANCE_OF ->
                    replace(
                            user,
                            insertConstant(
                                    user,
                                    Kind.INT,
                                    resolver.isSubtype(object.getTypeDescriptor(), user.getTypeDescriptor()) ? 1 : 0));
                case IF -> foldIdentityComparison(user);
                case KEEP_ALIVE -> {}
                default -> remove(user);
            }
        }
        for (List<SsaInstruction> accesses : accessesByField.values()) {
            promoteToSsa(accesses);
        }
        if (object.isUsed()) {
            // Only keep-alive uses remain, and phis that lead to nothing else.
            SsaInstruction nullConstant = method.createConstant(Kind.REFERENCE, 0, object.origin);
            object.insertAfter(nullConstant);
            object.replaceUsesWith(nullConstant);
        }
        remove(object);
        method.removeGuardsOfRemoved();
    }

    private void keepFieldsAlive() {
        Map<Object, SsaInstruction> storesByField = new LinkedHashMap<>();
        for (SsaInstruction user : object.getUsers()) {
            if (user.op == Op.FIELD_STORE && user.operandKind == Kind.REFERENCE) {
                storesByField.put(getFieldKey(user), user);
            }
        }
        for (SsaInstruction store : storesByField.values()) {
            FieldKeepAlive.extendUses(method, object, store);
        }
    }

    private List<SsaInstruction> getUsersInOrder() {
        List<SsaInstruction> users = new ArrayList<>();
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction current : block) {
                if (current.uses(object)) {
                    users.add(current);
                }
            }
        }
        return users;
    }

    private Object getFieldKey(SsaInstruction access) {
        return object.op == Op.NEW
                ? requireNonNull(resolver.resolveField(access))
                : access.getOperand(access.getOperandCount() - 1).literal;
    }

    /** No other value can equal the object, so the operands become int constants that later passes fold. */
    private void foldIdentityComparison(SsaInstruction test) {
        for (int i = 0; i < test.getOperandCount(); i++) {
            test.setOperand(i, insertConstant(test, Kind.INT, test.getOperand(i) == object ? 1 : 0));
        }
    }

    private void promoteToSsa(List<SsaInstruction> accesses) {
        SsaInstruction first = accesses.get(0);
        Kind kind = first.kind == Kind.VOID ? first.getOperand(0).kind : first.kind;
        SsaInstruction zero = method.createConstant(kind, 0, object.origin);
        object.insertAfter(zero);
        Map<SsaBlock, SsaInstruction> latest = new HashMap<>(Map.of(object.getBlock(), zero));
        Map<SsaInstruction, @Nullable SsaInstruction> loads = new LinkedHashMap<>();
        for (SsaInstruction access : accesses) {
            if (access.kind == Kind.VOID) {
                latest.put(access.getBlock(), insertNarrowing(access));
            } else {
                loads.put(access, latest.get(access.getBlock()));
            }
        }
        SsaUpdater updater = new SsaUpdater(method, kind);
        latest.forEach(updater::addAvailableValue);
        // Each load first gets its value as an operand, because that value may be another load that is replaced.
        loads.forEach((load, value) -> {
            load.clearOperands();
            load.addOperand(value != null ? value : updater.getValueAtStart(load.getBlock()));
        });
        updater.completePhis();
        for (SsaInstruction access : accesses) {
            replace(access, access.getOperand(0));
        }
        updater.finish();
    }

    /** The stored value, truncated to the width of the field or element. */
    private SsaInstruction insertNarrowing(SsaInstruction store) {
        SsaInstruction value = store.getOperand(0);
        String type = object.op == Op.NEW
                ? store.getField().type()
                : object.getTypeDescriptor().substring(1);
        Operator narrowing = switch (Kind.ofStorage(type)) {
            case BOOLEAN -> Operator.AND;
            case BYTE -> Operator.TO_BYTE;
            case CHAR -> Operator.TO_CHAR;
            case SHORT -> Operator.TO_SHORT;
            default -> Operator.NONE;
        };
        if (narrowing == Operator.NONE || type.equals(SsaTypes.findDeclaredType(value))) {
            return value;
        } else if (narrowing == Operator.AND) {
            return method.insertBinaryBefore(store, Operator.AND, value, insertConstant(store, Kind.INT, 1));
        }
        SsaInstruction result = method.createArithmetic(Op.UNARY, narrowing, Kind.INT, Kind.INT, store.origin);
        store.insertBefore(result.addOperand(value));
        return result;
    }

    private SsaInstruction insertConstant(SsaInstruction anchor, Kind kind, long bits) {
        SsaInstruction constant = method.createConstant(kind, bits, anchor.origin);
        anchor.insertBefore(constant);
        return constant;
    }

    private void replace(SsaInstruction instruction, SsaInstruction value) {
        instruction.replaceUsesWith(value);
        remove(instruction);
    }

    private void remove(SsaInstruction instruction) {
        method.remarks.add(instruction, OUTCOME);
        instruction.remove();
    }
}
