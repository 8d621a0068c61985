package twinvm.translator.backend.dalvik;

import java.util.ArrayList;
import java.util.List;
import org.jf.dexlib2.immutable.ImmutableExceptionHandler;
import org.jf.dexlib2.immutable.ImmutableTryBlock;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.backend.mir.TryRange;

/** Converts try ranges to dexlib2's try blocks. */
final class TryBlocks {
    /** A try block spans at most 65,535 code units, and an instruction takes at most 5. */
    private static final int MAX_INSTRUCTIONS = Character.MAX_VALUE / 5;

    private TryBlocks() {}

    static List<ImmutableTryBlock> of(LinearCode code, List<AssembledInstruction> assembled) {
        List<ImmutableTryBlock> tryBlocks = new ArrayList<>(0);
        for (TryRange range : TryRange.listRanges(code, MAX_INSTRUCTIONS)) {
            List<ImmutableExceptionHandler> handlers = new ArrayList<>();
            for (int i = 0; i < range.handlers().blocks().length; i++) {
                int address = assembled.get(code.getStart(range.handlers().blocks()[i])).address;
                handlers.add(new ImmutableExceptionHandler(range.handlers().types()[i], address));
            }
            int start = assembled.get(range.start()).address;
            AssembledInstruction last = assembled.get(range.end() - 1);
            tryBlocks.add(new ImmutableTryBlock(start, last.address + last.getCodeUnits() - start, handlers));
        }
        return tryBlocks;
    }
}
