package twinvm.regvm.dalvik;

import java.util.Arrays;
import java.util.Map;
import org.jf.dexlib2.iface.debug.DebugItem;
import org.jf.dexlib2.iface.debug.LineNumber;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.SourceMap;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.runtime.classes.GuestMethod;

/** A method from a dex file. Its source positions come from the debug information. */
public final class DexBody implements DalvikBody {
    private static final int UNKNOWN = -1;

    private final DalvikCode code;
    private final SourceMap sourceMap;
    private final Map<Integer, SymbolicReference> unlinkableCalls;

    /** {@code unlinkableCalls} maps the index of each call that must throw a linkage error to that error. */
    DexBody(GuestMethod method, DalvikCode code, Map<Integer, SymbolicReference> unlinkableCalls) {
        int[] offsets = new int[code.size()];
        Arrays.setAll(offsets, index -> code.get(index).offset());
        this.unlinkableCalls = unlinkableCalls;
        this.code = code;
        this.sourceMap = new SourceMap(method, offsets, readLineNumbers(code), Map.of());
    }

    /** The source line of each instruction, by the debug information; -1 where it gives none. */
    public static int[] readLineNumbers(DalvikCode code) {
        int[] lines = new int[code.size()];
        int index = 0;
        int line = UNKNOWN;
        for (DebugItem item : code.getDebugItems()) {
            if (item instanceof LineNumber entry) {
                int start = Math.max(index, code.findFirstIndexFrom(item.getCodeAddress()));
                Arrays.fill(lines, index, start, line);
                index = start;
                line = Math.max(entry.getLineNumber(), UNKNOWN);
            }
        }
        Arrays.fill(lines, index, lines.length, line);
        return lines;
    }

    @Nullable
    SymbolicReference findUnlinkableCall(int index) {
        return unlinkableCalls.get(index);
    }

    @Override
    public DalvikCode getCode() {
        return code;
    }

    @Override
    public SourceMap getSourceMap() {
        return sourceMap;
    }
}
