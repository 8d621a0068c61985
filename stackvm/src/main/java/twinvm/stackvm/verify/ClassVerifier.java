package twinvm.stackvm.verify;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import twinvm.runtime.cache.ByteReader;
import twinvm.runtime.cache.ByteWriter;
import twinvm.runtime.cache.CachePack;
import twinvm.runtime.cache.UserCache;
import twinvm.runtime.classes.ClassCache;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.runtime.linking.BytecodeAnalysis;
import twinvm.runtime.linking.ClassNarrowing;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.Trap;
import twinvm.stackvm.decode.IndexedBytecode;

/** Verifies each method of a class: first the static constraints, and then the types. An instance serves one VM. */
public final class ClassVerifier implements BytecodeAnalysis {
    /** The state of a class whose verification has trapped to load another class. */
    private static final class Progress {
        int nextIndex;
        final HierarchyLog log = new HierarchyLog();
        final ClassNarrowing narrowing = new ClassNarrowing();

        /** By method index. */
        final BitSet needsMonitorTracking = new BitSet();
    }

    private final Map<GuestClass, Progress> progressByClass = new WeakHashMap<>();

    private final ClassCache cache;

    public ClassVerifier(UserCache userCache) {
        cache = new ClassCache(userCache, "verification", "");
    }

    /** Stores the results of this run, so that a later run only checks their {@link HierarchyLog}. */
    public void saveCache() {
        cache.save();
    }

    @Override
    public void verify(Linker linker, GuestClass type) {
        if (!(type.getDefinition() instanceof ClassFile file)) {
            return;
        }
        Progress progress = progressByClass.get(type);
        if (progress == null) {
            progress = new Progress();
        }
        VerifierHierarchy hierarchy = new VerifierHierarchy(linker, type, progress.log);
        CachePack.Section section = cache.findSection(type);
        String key = hierarchy.formatAncestry();
        ByteReader cached = section == null || progressByClass.containsKey(type) ? null : section.find(key);
        if (cached != null && HierarchyLog.replay(cached.readBlock(), hierarchy)) {
            installRewriters(type, cached);
            return;
        }
        progressByClass.put(type, progress);
        verifyMethods(file, hierarchy, progress);
        progressByClass.remove(type);
        ByteReader rewrites = encodeRewrites(progress);
        if (section != null) {
            section.put(
                    key, new ByteWriter().writeBlock(progress.log.toReader()).append(rewrites));
        }
        installRewriters(type, rewrites);
    }

    private static void verifyMethods(ClassFile file, VerifierHierarchy hierarchy, Progress progress) {
        StaticConstraints constraints = new StaticConstraints(file);
        List<GuestMethod> methods = new ArrayList<>(hierarchy.getCurrentClass().getMethods());
        for (; progress.nextIndex < methods.size(); progress.nextIndex++) {
            GuestMethod method = methods.get(progress.nextIndex);
            if (!method.hasAnyFlag(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) {
                boolean usesFrames = usesFrames(method);
                MethodBytecode code = parseCode(file, method, usesFrames);
                constraints.check(method, progress.nextIndex, code);
                IndexedBytecode body = inlineSubroutines(method, code);
                checkTypes(method, body, hierarchy, usesFrames);
                progress.narrowing.analyze(hierarchy.getCurrentName(), progress.nextIndex, body.getNode());
                progress.needsMonitorTracking.set(progress.nextIndex, !MonitorPairing.isStructured(body.getNode()));
            }
        }
    }

    /** A flag for the class, and then the index and a flag for each method that needs rewriting. */
    private static ByteReader encodeRewrites(Progress progress) {
        ByteWriter out = new ByteWriter().writeBoolean(progress.narrowing.passesUnnarrowedInts());
        for (int index = 0; index < progress.nextIndex; index++) {
            if (progress.narrowing.isNeeded(index) || progress.needsMonitorTracking.get(index)) {
                out.writeInt(index).writeBoolean(progress.needsMonitorTracking.get(index));
            }
        }
        return out.toReader();
    }

    /** Adds the run-time checks that the handlers omit, because a compiler's code never needs them. */
    private static void installRewriters(GuestClass type, ByteReader rewrites) {
        boolean passesUnnarrowedInts = rewrites.readBoolean();
        List<GuestMethod> methods = rewrites.hasRemaining() ? List.copyOf(type.getMethods()) : List.of();
        while (rewrites.hasRemaining()) {
            GuestMethod method = methods.get(rewrites.readInt());
            boolean tracksMonitors = rewrites.readBoolean();
            method.setRewriter(code -> {
                ClassNarrowing.apply(type.getName(), code, passesUnnarrowedInts);
                if (tracksMonitors) {
                    MonitorTracking.insert(method, code);
                }
            });
        }
    }

    /**
     * Version 50 falls back to inference, which accepts all that its frames could prove. In a hidden class, ASM's
     * expanded frames cannot tell the class itself from a parameter type of the same name.
     */
    private static boolean usesFrames(GuestMethod method) {
        GuestClass owner = method.getOwner();
        return (char) owner.getNode().version >= Opcodes.V1_7
                && (owner.getHost() == null || !method.getDescriptor().contains(owner.getDescriptor()));
    }

    private static MethodBytecode parseCode(ClassFile file, GuestMethod method, boolean withFrames) {
        try {
            return file.parseCode(method.getName(), method.getDescriptor(), withFrames);
        } catch (GuestFault fault) {
            throw createVerifyError(method, -1, "Bad instruction");
        }
    }

    /** The code that will run, in which each subroutine has been copied to its callers. */
    private static IndexedBytecode inlineSubroutines(GuestMethod method, MethodBytecode code) {
        try {
            return new IndexedBytecode(code);
        } catch (RuntimeException _) {
            throw createVerifyError(method, -1, "Illegal use of a subroutine");
        }
    }

    private static void checkTypes(
            GuestMethod method, IndexedBytecode body, VerifierHierarchy hierarchy, boolean usesFrames) {
        try {
            MethodVerifier flow = new MethodVerifier(hierarchy, body.getNode());
            if (usesFrames) {
                flow.checkAgainstFrames();
            } else {
                flow.inferTypes();
            }
        } catch (AnalyzerException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            if (cause instanceof Trap loading) {
                throw loading;
            }
            int index = e.node == null ? body.getInstructionCount() : body.indexOf(e.node);
            throw createVerifyError(
                    method,
                    index < body.getInstructionCount() ? body.getOffset(index) : -1,
                    String.valueOf(cause.getMessage()));
        }
    }

    static GuestFault createVerifyError(GuestMethod method, int offset, String message) {
        return new GuestFault(
                VerifyError.class, message + ", in " + method + (offset < 0 ? "" : " at offset " + offset));
    }

    @Override
    public @Nullable String explainNull(GuestMethod method, int offset) {
        return HelpfulNullPointerMessage.formatMessage(method, offset);
    }
}
