package twinvm.translator.pipeline;

import java.util.List;
import twinvm.translator.ClassLookup;
import twinvm.translator.SourceMethod;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.dalvik.DalvikBackend;
import twinvm.translator.backend.dalvik.TranslatedMethod;
import twinvm.translator.opt.Pass;

/** Translates methods to Dalvik code: a {@link Pipeline} with the Dalvik back end. Threads may share one. */
public final class Translator {
    private static final Backend<TranslatedMethod> BACKEND = new DalvikBackend();

    private final Pipeline<TranslatedMethod> pipeline;

    public Translator(TranslatorOptions options, ClassLookup classes) {
        pipeline = new Pipeline<>(BACKEND, options, classes);
    }

    /** The passes in the order in which the waterfall adds them: those of {@code copy}, then those of {@code full}. */
    public static List<String> getPassNames() {
        return BACKEND.getPasses().stream().map(Pass::getName).toList();
    }

    /** See {@link Pipeline#translate}. */
    public TranslatedMethod translate(SourceMethod method) {
        return pipeline.translate(method);
    }

    /** Like {@link #translate(SourceMethod)}, with {@code classes} instead of this translator's own lookup. */
    public TranslatedMethod translate(SourceMethod method, ClassLookup classes) {
        return pipeline.withClasses(classes).translate(method);
    }
}
