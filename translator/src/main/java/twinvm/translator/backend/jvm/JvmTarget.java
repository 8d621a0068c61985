package twinvm.translator.backend.jvm;

import twinvm.translator.ir.Kind;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.TargetInfo;

/** What JVM bytecode can encode. It has no immediate operands: the back end selects {@code iinc} itself. */
final class JvmTarget implements TargetInfo {
    @Override
    public boolean hasMultiNewArray() {
        return true;
    }

    @Override
    public boolean hasSynchronizedMethods() {
        return true;
    }

    @Override
    public boolean hasUntypedConstants() {
        return false;
    }

    @Override
    public boolean canEncodeLiteral(int literal) {
        return false;
    }

    @Override
    public boolean needsConsecutiveRegisters(SsaInstruction instruction) {
        return false;
    }

    @Override
    public boolean canCreateFilledArray(Kind elementKind, int length) {
        return false;
    }

    @Override
    public boolean prefersArrayTable(int count, boolean canCreateFilled) {
        return false;
    }

    /** A {@code dup} and a store. */
    @Override
    public int getRetentionCost() {
        return 2;
    }

    @Override
    public long getSwitchSize(long keyCount, long keySpan) {
        return Math.min(16 + 4 * keySpan, 12 + 8 * keyCount);
    }

    @Override
    public int getComparisonSize(long constant) {
        return constant == 0 ? 4 : 6;
    }
}
