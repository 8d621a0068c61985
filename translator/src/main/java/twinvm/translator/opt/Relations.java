package twinvm.translator.opt;

import twinvm.translator.ir.SsaInstruction;

/** Bit sets of the three possible results of a comparison. */
final class Relations {
    static final int LESS = 1;
    static final int EQUAL = 2;
    static final int GREATER = 4;
    static final int ANY = LESS | EQUAL | GREATER;

    private Relations() {}

    /** The relations of its operands for which {@code test} takes the successor at index {@code edge}. */
    static int ofEdge(SsaInstruction test, int edge) {
        int taken = switch (test.getCondition()) {
            case EQ -> EQUAL;
            case NE -> LESS | GREATER;
            case LT -> LESS;
            case GE -> GREATER | EQUAL;
            case GT -> GREATER;
            case LE -> LESS | EQUAL;
        };
        return edge == 1 ? taken : ANY & ~taken;
    }

    static int swapOperands(int relations) {
        return (relations & EQUAL) | ((relations & LESS) == 0 ? 0 : GREATER) | ((relations & GREATER) == 0 ? 0 : LESS);
    }
}
