package twinvm.regvm.dalvik;

import java.util.BitSet;
import java.util.function.IntFunction;
import twinvm.dispatch.isa.SourceMap;
import twinvm.regvm.dalvik.code.DalvikCode;

/** The Dalvik code of one method, and where its instructions came from. */
public interface DalvikBody {
    DalvikCode getCode();

    SourceMap getSourceMap();

    /**
     * Maps an instruction index to the registers that are GC roots while that instruction runs, even if nothing reads
     * them again. A dex file records none.
     */
    default IntFunction<BitSet> getKeptRegisters() {
        return _ -> new BitSet();
    }
}
