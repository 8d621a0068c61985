package twinvm.workbench.machines.register;

import java.util.BitSet;
import java.util.function.IntFunction;
import twinvm.dispatch.isa.SourceMap;
import twinvm.regvm.dalvik.DalvikBody;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.runtime.classes.GuestMethod;
import twinvm.translator.backend.dalvik.TranslatedMethod;
import twinvm.workbench.machines.spi.GuestClassLookup;
import twinvm.workbench.machines.translated.SourceMaps;

/** Adapts the translator's output to the register VM's input. */
public final class TranslatedBody implements DalvikBody {
    private final TranslatedMethod translated;
    private final DalvikCode code;
    private final SourceMap sourceMap;

    TranslatedBody(GuestMethod method, TranslatedMethod translated, GuestClassLookup classes) {
        this.translated = translated;
        this.code = new DalvikCode(translated.getImplementation());
        this.sourceMap = SourceMaps.of(method, translated, code.size(), classes);
    }

    /** Origins, variables and remarks. Payloads come last, so its indexes are those of {@link #code}. */
    public TranslatedMethod getTranslatedMethod() {
        return translated;
    }

    @Override
    public DalvikCode getCode() {
        return code;
    }

    @Override
    public SourceMap getSourceMap() {
        return sourceMap;
    }

    @Override
    public IntFunction<BitSet> getKeptRegisters() {
        return translated.getKeptRegisters();
    }
}
