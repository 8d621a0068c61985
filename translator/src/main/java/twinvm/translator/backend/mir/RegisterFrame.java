package twinvm.translator.backend.mir;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.regalloc.RegisterMatrix;

/**
 * The registers of a frame, some of which receive the arguments. Allocation starts from a frame of the largest allowed
 * size, and {@link #getFinalNumber} removes the registers that stay unused.
 */
public final class RegisterFrame extends RegisterMatrix {
    public final int firstParameter;
    private final int parameterWidth;

    private final Map<SsaInstruction, Integer> rangeStarts = new HashMap<>();
    private int[] finalNumbers = {};

    public RegisterFrame(int limit, int firstParameter, int parameterWidth, int positionCount) {
        super(limit, positionCount);
        this.firstParameter = firstParameter;
        this.parameterWidth = parameterWidth;
    }

    boolean containsParameters() {
        return firstParameter >= 0 && firstParameter + parameterWidth <= limit;
    }

    /** The incoming registers are part of the frame even if no instruction names them. */
    @Override
    public boolean isUsed(int register) {
        return super.isUsed(register) || (register >= firstParameter && register < firstParameter + parameterWidth);
    }

    public int getFrameSize() {
        return getFinalNumber(limit);
    }

    /** The number of {@code register} in the encoded code. No register may be assigned after the first call. */
    public int getFinalNumber(int register) {
        if (finalNumbers.length == 0) {
            finalNumbers = new int[limit + 1];
            for (int i = 0; i < limit; i++) {
                finalNumbers[i + 1] = finalNumbers[i] + (isUsed(i) ? 1 : 0);
            }
        }
        return finalNumbers[register];
    }

    public int[] getFinalNumbers(int[] registers) {
        int[] numbers = new int[registers.length];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = getFinalNumber(registers[i]);
        }
        return numbers;
    }

    /** The first of the consecutive registers that hold the arguments of the range call {@code call}. */
    public int getRangeStart(SsaInstruction call) {
        return requireNonNull(rangeStarts.get(call));
    }

    public void setRangeStart(SsaInstruction call, int firstRegister) {
        rangeStarts.put(call, firstRegister);
    }
}
