package twinvm.translator.backend.jvm;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.backend.jvm.StackInstruction.Form;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Expands each SSA instruction on its own: it loads its operands and stores its result. */
final class StackExpansion {
    /** By value id: the number of loads in all chains. */
    final int[] loadCounts;

    private final SsaMethod method;
    private final LocalAllocation allocation;
    private List<StackInstruction> output = new ArrayList<>();

    StackExpansion(SsaMethod method, LocalAllocation allocation) {
        this.method = method;
        this.allocation = allocation;
        loadCounts = new int[method.getIdLimit()];
    }

    List<StackInstruction> expandChain(List<SsaBlock> chain) {
        output = new ArrayList<>();
        for (SsaBlock block : chain) {
            SsaInstruction incoming = block.isHandler() ? block.getFirst() : allocation.findStackPhi(block);
            output.add(StackInstruction.create(
                    Form.BLOCK_START, block.getFirst(), 0, incoming == null ? 0 : incoming.kind.width));
            if (incoming != null) {
                storeResult(incoming);
            }
            for (SsaInstruction instruction : block) {
                expandInstruction(instruction);
            }
        }
        return output;
    }

    private void expandInstruction(SsaInstruction instruction) {
        switch (instruction.op) {
            case PARAMETER, KEEP_ALIVE, CATCH -> {}
            case BIND -> {
                if (method.bindsVariables) {
                    output.add(StackInstruction.create(Form.OPERATION, instruction, 0, 0));
                }
            }
            case CONSTANT -> {
                if (!allocation.isRematerialized(instruction)) {
                    output.add(StackInstruction.createConstant(instruction));
                    storeResult(instruction);
                }
            }
            case GOTO -> expandJump(instruction);
            default -> expandOperation(instruction);
        }
    }

    private void expandOperation(SsaInstruction instruction) {
        if (LocalAllocation.findIncrement(instruction) != null
                && allocation.sharesLocal(instruction, instruction.getOperand(0))) {
            output.add(StackInstruction.create(Form.INCREMENT, instruction, 0, 0));
            return;
        }
        // The value that an instruction stores is operand 0, but belongs on top of the stack.
        int first = instruction.op == Op.FIELD_STORE || instruction.op == Op.ARRAY_STORE ? 1 : 0;
        for (int i = 0; i < instruction.getOperandCount(); i++) {
            pushValue(instruction.getOperand((first + i) % instruction.getOperandCount()), instruction);
        }
        int popCount = instruction.getOperandWidth();
        if (instruction.operator == Operator.NOT) {
            output.add(
                    StackInstruction.createConstant(method.createConstant(instruction.kind, -1, instruction.origin)));
            popCount *= 2;
        }
        output.add(StackInstruction.create(Form.OPERATION, instruction, popCount, instruction.kind.width));
        if (instruction.kind != Kind.VOID) {
            storeResult(instruction);
        }
    }

    /** All inputs are pushed before any phi is stored, so the copies are parallel. */
    private void expandJump(SsaInstruction jump) {
        SsaBlock target = jump.getBlock().successors.getFirst();
        int edge = target.predecessors.indexOf(jump.getBlock());
        SsaInstruction stackPhi = allocation.findStackPhi(target);
        if (stackPhi != null) {
            pushValue(stackPhi.getOperand(edge), jump);
        }
        List<StackInstruction> stores = new ArrayList<>();
        for (SsaInstruction phi : target.phis) {
            if (phi != stackPhi && !allocation.sharesLocal(phi, phi.getOperand(edge))) {
                pushValue(phi.getOperand(edge), jump);
                stores.add(StackInstruction.createStore(phi, jump));
            }
        }
        output.addAll(stores.reversed());
        output.add(StackInstruction.create(Form.OPERATION, jump, stackPhi == null ? 0 : stackPhi.kind.width, 0));
    }

    private void pushValue(SsaInstruction value, SsaInstruction user) {
        if (allocation.isRematerialized(value)) {
            output.add(StackInstruction.createConstant(value));
        } else {
            loadCounts[value.id]++;
            output.add(StackInstruction.createLoad(value, user));
        }
    }

    private void storeResult(SsaInstruction value) {
        output.add(
                value.isUsed()
                        ? StackInstruction.createStore(value, value)
                        : StackInstruction.createPop(value, value.kind.width));
    }
}
