package twinvm.translator.backend.register256;

import twinvm.translator.backend.mir.InstructionSelection;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.regalloc.Webs;

/** Selects calls that name each argument and their destination, and so need no moves. */
final class Register256Selection extends InstructionSelection {
    private final Register256Target target;

    private Register256Selection(SsaMethod method, Webs webs, RegisterFrame registers, Register256Target target) {
        super(method, webs, registers, target);
        this.target = target;
    }

    static InstructionSelection of(SsaMethod method, Webs webs, RegisterFrame registers, Register256Target target) {
        return run(() -> new Register256Selection(method, webs, registers, target));
    }

    @Override
    protected void selectCall(SsaInstruction call) {
        int results = Webs.needsRegister(call) && !target.hasMoveResult() ? 1 : 0;
        int[] fields = new int[results + call.getOperandCount()];
        loadOperands(call, target.getOperandLimit(call), fields, results);
        if (results > 0) {
            fields[0] = getRegister(call);
            emit(call, call.kind, fields);
        } else {
            emit(call, Kind.VOID, fields);
            emitResultMove(call);
        }
    }

    /** A cast that shares a high register with its operand only needs to read it. */
    @Override
    protected void selectCast(SsaInstruction cast) {
        if (getRegister(cast) == getRegister(cast.getOperand(0))
                && !cast.getOperand(0).isConstant()) {
            int[] fields = new int[1];
            loadOperands(cast, target.getOperandLimit(cast), fields, 0);
            emit(cast, Kind.VOID, fields);
        } else {
            super.selectCast(cast);
        }
    }
}
