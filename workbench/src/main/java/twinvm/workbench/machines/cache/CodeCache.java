package twinvm.workbench.machines.cache;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.CodeBuilder;
import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.dispatch.isa.MethodDecoder;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.runtime.cache.ByteReader;
import twinvm.runtime.cache.ByteWriter;
import twinvm.runtime.cache.CachePack;
import twinvm.runtime.cache.UserCache;
import twinvm.runtime.classes.ClassCache;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.machines.spi.TranslationDependencies;

/**
 * A decoder that replays what the machine's own decoder emitted in an earlier run. That is a function of the class
 * file, the machine, the translator's options and the {@link TranslationDependencies}. An instance serves one VM.
 *
 * <pre>
 * entry = block(dependencies), block(code), what {@link CachedMetadata} reads
 * </pre>
 */
public final class CodeCache implements MethodDecoder {
    private final MachineDescriptor machine;
    private final CodeReader codeReader;
    private final TranslationDependencies dependencies;
    private final ClassCache cache;

    /** The decoder of {@code machine} must report to {@code dependencies}, and translate with {@code options} if at all. */
    public CodeCache(
            UserCache userCache,
            MachineDescriptor machine,
            @Nullable TranslatorOptions options,
            TranslationDependencies dependencies) {
        this.machine = machine;
        this.codeReader = new CodeReader(machine.instructionSet());
        this.dependencies = dependencies;
        this.cache = new ClassCache(userCache, "code", machine.name() + (options == null ? "" : options.toCacheKey()));
    }

    /** The machine with this decoder. */
    public MachineDescriptor createDescriptor() {
        return new MachineDescriptor(machine.name(), machine.instructionSet(), this);
    }

    @Override
    public void decode(GuestMethod method, CodeBuilder builder) {
        GuestClass owner = method.getOwner();
        // Verification can still rewrite the code of a class that has not passed it.
        CachePack.Section section = owner.isApplication() && !owner.isVerified() ? null : cache.findSection(owner);
        if (section == null) {
            machine.decoder().decode(method, builder);
            return;
        }
        ByteReader entry = section.find(method.getSignature());
        if (entry != null && dependencies.check(entry.duplicate().readBlock(), owner)) {
            replay(method, builder, section, entry, null);
            return;
        }
        CodeWriter writer = recordCode(method);
        ByteReader conditions = dependencies.encode();
        if (conditions == null || writer.hasInlinedReferences()) {
            codeReader.replay(writer.toReader(), builder, writer.getMetadata());
            return;
        }
        ByteWriter created = new ByteWriter()
                .writeBlock(conditions)
                .writeBlock(writer.toReader())
                .writeBoolean(writer.getMetadata().holdsMonitor());
        section.put(method.getSignature(), created);
        replay(method, builder, section, created.toReader(), writer.getMetadata());
    }

    private CodeWriter recordCode(GuestMethod method) {
        dependencies.clear();
        CodeWriter writer = new CodeWriter();
        machine.decoder().decode(method, writer);
        return writer;
    }

    /** A miss is replayed too, so that it cannot behave differently from a hit. Only a miss has {@code metadata}. */
    private void replay(
            GuestMethod method,
            CodeBuilder builder,
            CachePack.Section section,
            ByteReader entry,
            @Nullable MethodMetadata metadata) {
        ByteReader rest = entry.duplicate();
        rest.readBlock();
        ByteReader code = rest.readBlock();
        Supplier<MethodMetadata> source = () -> metadata != null ? metadata : recomputeMetadata(method, code);
        codeReader.replay(code.duplicate(), builder, new CachedMetadata(method, section, entry, rest, source));
    }

    /** This can run during a collection. It loads no class, since the method depends on no other. */
    private MethodMetadata recomputeMetadata(GuestMethod method, ByteReader expectedCode) {
        CodeWriter writer = recordCode(method);
        if (!writer.toReader().hasSameContent(expectedCode)) {
            throw new IllegalStateException("the code of " + method + " differs from its cached code");
        }
        return writer.getMetadata();
    }

    /** Stores the code of this run. */
    public void save() {
        cache.save();
    }
}
