package twinvm.translator.backend.mir;

import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import twinvm.translator.ir.BlockFrequencies;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.regalloc.Web;
import twinvm.translator.regalloc.Webs;

/**
 * Assigns a register to each web, first fit. In a frame that has high registers, the webs with the highest spill weight
 * for their length get the low ones.
 */
public final class RegisterAssignment {
    private final SsaMethod method;
    private final Webs webs;
    private final RegisterFrame registers;
    private final RegisterConstraints constraints;

    public RegisterAssignment(SsaMethod method, Webs webs, RegisterFrame registers, RegisterConstraints constraints) {
        this.method = method;
        this.webs = webs;
        this.registers = registers;
        this.constraints = constraints;
    }

    /**
     * Returns whether everything fits the frame.
     *
     * @param rangeAssignment runs after the parameters if there are range calls, and returns whether it could assign them
     */
    public boolean assignAll(BooleanSupplier rangeAssignment) {
        if (!registers.containsParameters()) {
            return false;
        }
        List<Web> order = webs.resetAndListWebs();
        if (registers.limit > constraints.getLowRegisterCount()) {
            sortByPriority(order);
        }
        for (Web web : order) {
            // Moving a parameter to a low register costs one move per call.
            if (web.parameterOffset != Web.NONE
                    && (web.spillWeight <= 1 || constraints.isLow(web, getIncomingRegister(web)))) {
                registers.assign(web, getIncomingRegister(web));
            }
        }
        if (!webs.rangeCalls.isEmpty() && !rangeAssignment.getAsBoolean()) {
            return false;
        }
        for (Web web : order) {
            if (web.register == Web.NONE) {
                int register = chooseRegister(web);
                if (register == Web.NONE) {
                    return false;
                }
                registers.assign(web, register);
            }
        }
        return true;
    }

    private void sortByPriority(List<Web> order) {
        for (Web web : order) {
            web.spillWeight = 0;
        }
        BlockFrequencies frequencies = method.getFrequencies();
        for (SsaInstruction value : webs.values) {
            Web web = webs.getWeb(value);
            if (constraints.getResultLimit(value) == constraints.getLowRegisterCount()) {
                web.spillWeight += frequencies.getFrequency(value.getBlock());
            }
            for (SsaInstruction user : value.getUsers()) {
                if (constraints.getOperandLimit(user) == constraints.getLowRegisterCount()) {
                    web.spillWeight += frequencies.getFrequency(user.getBlock());
                }
            }
        }
        for (Web web : order) {
            web.priority = web.spillWeight / Math.sqrt(web.interval.getPositionCount()) / web.width;
        }
        Collections.sort(order);
    }

    private int chooseRegister(Web web) {
        int hinted = web.hint == null ? Web.NONE : webs.getWeb(web.hint).register;
        if (constraints.isLow(web, hinted) && registers.fits(web, hinted)) {
            return hinted;
        }
        int lowest = registers.findFirstFit(web, 0);
        boolean keepsIncomingRegister = web.parameterOffset != Web.NONE
                && !constraints.isLow(web, lowest)
                && registers.fits(web, getIncomingRegister(web));
        return keepsIncomingRegister ? getIncomingRegister(web) : lowest;
    }

    private int getIncomingRegister(Web parameter) {
        return registers.firstParameter + parameter.parameterOffset;
    }
}
