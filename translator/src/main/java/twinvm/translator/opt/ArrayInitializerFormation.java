package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.InstructionDetail;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.Symbol;

/** Replaces the stores that initialize a new array by {@link Op#FILL_ARRAY} or {@link Op#FILLED_ARRAY}. */
final class ArrayInitializerFormation {

    private final SsaMethod method;

    private ArrayInitializerFormation(SsaMethod method) {
        this.method = method;
    }

    static void run(SsaMethod method) {
        List<SsaInstruction> arrays = new ArrayList<>(0);
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (current.op == Op.NEW_ARRAY
                        && current.getOperand(0).isConstant()
                        && current.getOperand(0).literal > 0) {
                    arrays.add(current);
                }
            }
        }
        for (SsaInstruction array : arrays) {
            new ArrayInitializerFormation(method).rewrite(array);
        }
        if (!arrays.isEmpty()) {
            method.removeGuardsOfRemoved();
        }
    }

    private void rewrite(SsaInstruction array) {
        List<SsaInstruction> stores = findInitializingStores(array);
        if (stores.isEmpty()) {
            return;
        }
        boolean constant = true;
        for (SsaInstruction store : stores) {
            constant &= store.getOperand(0).isConstant();
        }
        Kind elementKind = Kind.ofStorage(array.getTypeDescriptor().substring(1));
        boolean canCreateFilled = stores.size() == array.getOperand(0).literal
                && method.target.canCreateFilledArray(elementKind, stores.size())
                && array.findGuard() == null;
        if (constant
                && elementKind != Kind.REFERENCE
                && method.target.prefersArrayTable(stores.size(), canCreateFilled)) {
            fillFromTable(array, stores, elementKind);
        } else if (canCreateFilled) {
            allocateFilled(array, stores);
        }
    }

    /** The stores to elements 0, 1, 2 and so on that follow {@code array}, up to the first other side effect. */
    private List<SsaInstruction> findInitializingStores(SsaInstruction array) {
        List<SsaInstruction> stores = new ArrayList<>();
        for (SsaInstruction current = findNextInstruction(array);
                current != null && stores.size() < array.getOperand(0).literal;
                current = findNextInstruction(current)) {
            if (current.op == Op.ARRAY_STORE
                    && current.getOperand(1) == array
                    && current.getOperand(2).isConstant(stores.size())
                    && cannotFail(current)) {
                stores.add(current);
            } else if (!isUnobservable(current)) {
                break;
            }
        }
        return stores;
    }

    /** Inside a {@code try}, each store starts a block. */
    private static @Nullable SsaInstruction findNextInstruction(SsaInstruction instruction) {
        SsaInstruction next = instruction.getNext();
        return next != null && next.op == Op.TRY
                ? next.getBlock().successors.get(0).getFirst()
                : next;
    }

    private boolean isUnobservable(SsaInstruction instruction) {
        boolean ownField = instruction.op == Op.FIELD_LOAD
                && method.fieldAssumptions.isPlain(instruction)
                && (instruction.getOperandCount() == 0 || method.isReceiver(instruction.getOperand(0)));
        return (instruction.isPure() && instruction.op != Op.COPY)
                || instruction.symbol instanceof Symbol.StringConstant
                || ownField;
    }

    private static boolean cannotFail(SsaInstruction store) {
        SsaInstruction value = store.getOperand(0);
        String element = store.getOperand(1).getTypeDescriptor().substring(1);
        return value != store.getOperand(1)
                && (value.kind != Kind.REFERENCE
                        || value.isConstant()
                        || element.equals(SsaTypes.OBJECT)
                        || (element.equals(SsaTypes.STRING) && element.equals(SsaTypes.findDeclaredType(value))));
    }

    /** The first store becomes the fill, and so keeps its handlers. */
    private void fillFromTable(SsaInstruction array, List<SsaInstruction> stores, Kind elementKind) {
        long[] values = new long[stores.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = stores.get(i).getOperand(0).literal & (elementKind == Kind.BOOLEAN ? 1 : -1);
        }
        int bytes = switch (elementKind) {
            case BOOLEAN, BYTE -> Byte.BYTES;
            case CHAR, SHORT -> Short.BYTES;
            case INT, FLOAT -> Integer.BYTES;
            default -> Long.BYTES;
        };
        SsaInstruction fill = stores.remove(0);
        method.remarks.add(fill, "became an array fill from a table");
        fill.clearOperands();
        fill.addOperand(array).changeOperation(Op.FILL_ARRAY, new InstructionDetail.ArrayElements(bytes, values));
        removeStores(stores, "became an entry of the fill table");
    }

    private void allocateFilled(SsaInstruction array, List<SsaInstruction> stores) {
        SsaInstruction filled = method.createInstruction(Op.FILLED_ARRAY, Kind.REFERENCE, array.origin);
        filled.symbol = array.symbol;
        for (SsaInstruction store : stores) {
            if (store.getBlock() != array.getBlock()) {
                filled.clearOperands();
                return;
            }
            filled.addOperand(store.getOperand(0));
        }
        stores.getLast().insertAfter(filled);
        removeStores(stores, "became an operand of the array allocation");
        array.replaceUsesWith(filled);
        array.remove();
    }

    private void removeStores(List<SsaInstruction> stores, String outcome) {
        for (int i = stores.size() - 1; i >= 0; i--) {
            method.remarks.add(stores.get(i), outcome);
            stores.get(i).remove();
        }
    }
}
