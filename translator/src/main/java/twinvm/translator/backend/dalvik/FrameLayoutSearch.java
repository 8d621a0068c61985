package twinvm.translator.backend.dalvik;

import org.jspecify.annotations.Nullable;
import twinvm.translator.backend.mir.InstructionSelection;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.RegisterAssignment;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.regalloc.RegisterCoalescer;
import twinvm.translator.regalloc.Webs;

/**
 * The register allocator's driver: searches for the frame layout that executes the fewest moves. Nearly every method
 * fits 16 registers, which every operand field can encode. For the others it tries a few layouts and compares their
 * estimated costs.
 */
final class FrameLayoutSearch {
    /** A method with more positions takes the first layout that fits. */
    private static final int MAX_POSITIONS_TO_SEARCH = 4000;
    /** The cost of one more instruction in the code, relative to one more executed per call. */
    private static final double SIZE_WEIGHT = 0.02;

    /** One frame layout starts range calls this far below v16, so that they take few low registers but not none. */
    private static final int LOW_ARGUMENT_COUNT = 3;

    private final SsaMethod method;
    private final Webs webs;
    private @Nullable InstructionSelection best;
    private double lowestCost = Double.POSITIVE_INFINITY;

    private FrameLayoutSearch(SsaMethod method, Webs webs) {
        this.method = method;
        this.webs = webs;
    }

    static InstructionSelection run(SsaMethod method, Webs webs) {
        CastCoalescer.run(webs);
        RegisterCoalescer.run(method, webs);
        return new FrameLayoutSearch(method, webs).search();
    }

    private InstructionSelection search() {
        tryLayout(RegisterLimits.FOUR_BIT, 0);
        if (best != null) {
            return best;
        }
        tryLayout(RegisterLimits.EIGHT_BIT, RegisterLimits.FOUR_BIT);
        if (webs.liveness.getPositionCount() <= MAX_POSITIONS_TO_SEARCH) {
            if (!webs.rangeCalls.isEmpty()) {
                tryLayout(RegisterLimits.EIGHT_BIT, 0);
                tryLayout(RegisterLimits.EIGHT_BIT, RegisterLimits.FOUR_BIT - LOW_ARGUMENT_COUNT);
            }
            // In a frame of a little over 16 the first parameters are still low.
            int limit = RegisterLimits.FOUR_BIT + 1;
            while (limit < RegisterLimits.FOUR_BIT + method.getParameterWidth() && !tryLayout(limit, 0)) {
                limit++;
            }
        }
        if (best == null) {
            tryLayout(RegisterLimits.SIXTEEN_BIT - 1, RegisterLimits.FOUR_BIT);
        }
        if (best == null) {
            throw new IllegalArgumentException("the method needs more than 65,535 registers");
        }
        return best;
    }

    /**
     * Returns whether the method fits {@code limit} registers, with no range call starting below {@code minRangeStart}. The parameters arrive in the last registers.
     */
    private boolean tryLayout(int limit, int minRangeStart) {
        int parameterWidth = method.getParameterWidth();
        RegisterFrame registers =
                new RegisterFrame(limit, limit - parameterWidth, parameterWidth, webs.liveness.getPositionCount());
        if (!new RegisterAssignment(method, webs, registers, RegisterLimits.INSTANCE)
                .assignAll(() -> new RangeCallAssignment(method, webs, registers).assignAll(minRangeStart))) {
            return false;
        }
        InstructionSelection selection = DalvikSelection.of(method, webs, registers);
        double cost = 0;
        for (MachineBlock block : selection.blocks) {
            cost += (block.frequency + SIZE_WEIGHT) * block.instructions.size();
        }
        if (!registers.hasOverflowed() && (best == null || cost < lowestCost)) {
            best = selection;
            lowestCost = cost;
        }
        return !registers.hasOverflowed();
    }
}
