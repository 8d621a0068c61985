package twinvm.workbench.machines.translated;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.trap.GuestFault;
import twinvm.translator.TranslationException;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.machines.spi.CodeSource;
import twinvm.workbench.machines.spi.GuestClassLookup;
import twinvm.workbench.machines.spi.TranslationDependencies;
import twinvm.workbench.machines.view.CodeView;

/**
 * A code source that translates each method on its first call.
 *
 * @param <B> the form in which the machine's decoder takes a method
 */
public abstract class TranslatingCodeSource<B> implements CodeSource {
    private final TranslationDependencies dependencies;
    private final TranslatorOptions options;
    private final boolean retainsCode;
    private final Map<GuestMethod, B> retainedBodies = new IdentityHashMap<>();
    private long translationNanos;

    /** See {@link twinvm.workbench.machines.spi.MachineDefinition#createCodeSource}. */
    protected TranslatingCodeSource(
            TranslatorOptions options, TranslationDependencies dependencies, boolean retainsCode) {
        this.dependencies = dependencies;
        this.options = retainsCode ? options.withExplain(true) : options;
        this.retainsCode = retainsCode;
    }

    /** Runs the machine's back end on the bytecode of {@code method}. */
    protected abstract B translateMethod(
            GuestMethod method, TranslatorOptions translatorOptions, GuestClassLookup classes);

    protected abstract CodeView createCodeView(GuestMethod method, B body);

    @Override
    public final CodeView createCodeView(GuestMethod method) {
        return createCodeView(method, Objects.requireNonNull(retainedBodies.get(method)));
    }

    /** The code of {@code method}, for the decoder. */
    public final B getBody(GuestMethod method) {
        B body = createBody(method);
        if (retainsCode) {
            retainedBodies.put(method, body);
        }
        return body;
    }

    /** A machine that also runs other input than bytecode overrides this. */
    protected B createBody(GuestMethod method) {
        long start = System.nanoTime();
        try {
            return translateMethod(method, options, dependencies.createLookup(method.getOwner()));
        } catch (TranslationException e) {
            throw new GuestFault(VerifyError.class, e.getMessage());
        } finally {
            translationNanos += System.nanoTime() - start;
        }
    }

    @Override
    public final long getTranslationNanos() {
        return translationNanos;
    }
}
