package twinvm.translator.dexfile;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jf.dexlib2.Opcodes;
import org.jf.dexlib2.iface.ClassDef;
import org.jf.dexlib2.iface.Method;
import org.jf.dexlib2.iface.MethodImplementation;
import org.jf.dexlib2.iface.instruction.DualReferenceInstruction;
import org.jf.dexlib2.iface.instruction.Instruction;
import org.jf.dexlib2.iface.reference.MethodProtoReference;
import org.jf.dexlib2.writer.DexWriter;
import org.jf.dexlib2.writer.io.MemoryDataStore;
import org.jf.dexlib2.writer.pool.DexPool;
import org.objectweb.asm.tree.ClassNode;
import twinvm.translator.SourceMethod;
import twinvm.translator.desugar.ApiLevel;
import twinvm.translator.desugar.Desugaring;
import twinvm.translator.desugar.InterfaceMethods;
import twinvm.translator.desugar.NestAccess;
import twinvm.translator.desugar.ProgramClasses;
import twinvm.translator.desugar.SpecialCalls;
import twinvm.translator.desugar.UnsupportedFeatureException;
import twinvm.translator.opt.Pass;
import twinvm.translator.pipeline.Translator;
import twinvm.translator.pipeline.TranslatorOptions;

/** Translates classes to dex files for an API level. The same classes give the same bytes. */
public final class DexFiles {
    private static final byte[] VERSION_WITH_SPACES = {'0', '4', '0'};
    private static final int VERSION_OFFSET = 4;

    private final ApiLevel api;

    private DexFiles(ApiLevel api) {
        this.api = api;
    }

    /**
     * Modifies the class nodes, which need code but no stack map frames. May throw {@link
     * UntranslatableClassException}.
     */
    public static List<byte[]> translate(
            ProgramClasses program, TranslatorOptions options, ApiLevel api, CodeChecker checker) {
        desugarProgram(program, api);
        // The Dalvik VM's filled-new-array is reliable for ints only.
        TranslatorOptions supported = api.hasArt() ? options : options.withPass(Pass.FILL_ARRAYS, false);
        // The lookup has no method bodies to inline: dex debug information cannot describe inlined frames.
        Translator translator = new Translator(supported, program.toProgramLookup());
        Function<SourceMethod, MethodImplementation> compiler =
                method -> checker.checkCode(method, translator.translate(method).getImplementation(), program);
        return new DexFiles(api)
                .pack(program.getClasses().parallelStream()
                        .map(node -> runForClass(node.name, () -> DexClassBuilder.build(node, compiler)))
                        .toList());
    }

    private static void desugarProgram(ProgramClasses program, ApiLevel api) {
        rewriteClasses(program, node -> SpecialCalls.rewriteClass(node, program));
        program.getClasses().parallelStream()
                .flatMap(node -> runForClass(node.name, () -> Desugaring.rewrite(node, api)).stream())
                .toList()
                .forEach(program::addClass);
        if (!api.hasInterfaceMethods()) {
            InterfaceMethods interfaceMethods = new InterfaceMethods(program);
            rewriteClasses(program, interfaceMethods::redirectCalls);
            rewriteClasses(program, interfaceMethods::planForwarders);
            interfaceMethods.moveMethods();
        }
        rewriteClasses(program, new NestAccess(program)::rewriteClass); // last, because the others add nestmates
    }

    private static void rewriteClasses(ProgramClasses program, Consumer<ClassNode> rewriter) {
        for (ClassNode node : program.getClasses()) {
            try {
                rewriter.accept(node);
            } catch (RuntimeException e) {
                throw new UntranslatableClassException(node.name, e);
            }
        }
    }

    private static <T> T runForClass(String className, Supplier<T> step) {
        try {
            return step.get();
        } catch (RuntimeException e) {
            throw new UntranslatableClassException(className, e);
        }
    }

    /**
     * An instruction names a type, field or method by a 16-bit index, which limits a file. Strings are held to the same
     * limit: {@code const-string/jumbo} is longer, and the code has been laid out already.
     */
    private List<byte[]> pack(List<ClassDef> classes) {
        List<byte[]> files = new ArrayList<>();
        for (int start = 0; start < classes.size(); ) {
            DexPool pool = new DexPool(Opcodes.forApi(api.value()));
            List<ClassDef> members =
                    classes.subList(start, start + fillPool(pool, classes.subList(start, classes.size())));
            if (start > 0 && !api.hasArt()) {
                throw new UntranslatableClassException(
                        getInternalName(members.getFirst()),
                        new UnsupportedFeatureException(
                                "a second dex file is needed, which requires --min-api 21, not " + api.value()));
            }
            try {
                files.add(writePool(pool));
            } catch (RuntimeException e) {
                if (members.size() == 1) {
                    throw new UntranslatableClassException(getInternalName(members.get(0)), e);
                }
                members.forEach(member -> pack(List.of(member))); // throws with the name of the invalid class
                throw e;
            }
            start += members.size();
        }
        return files;
    }

    /** Adds as many of the classes as fit, at least one, and returns their number. */
    private static int fillPool(DexPool pool, List<ClassDef> classes) {
        for (int count = 0; count < classes.size(); count++) {
            pool.mark();
            try {
                intern(classes.get(count), pool);
            } catch (RuntimeException e) {
                throw new UntranslatableClassException(getInternalName(classes.get(count)), e);
            }
            if (count > 0 && (pool.hasOverflowed() || pool.stringSection.getItemCount() > DexWriter.MAX_POOL_SIZE)) {
                pool.reset();
                return count;
            }
        }
        return classes.size();
    }

    private static String getInternalName(ClassDef definition) {
        return definition.getType().substring(1, definition.getType().length() - 1);
    }

    private static void intern(ClassDef definition, DexPool pool) {
        pool.internClass(definition);
        // DexPool does not intern the second reference of invoke-polymorphic.
        for (Method method : definition.getMethods()) {
            MethodImplementation code = method.getImplementation();
            for (Instruction instruction : code == null ? List.<Instruction>of() : code.getInstructions()) {
                if (instruction instanceof DualReferenceInstruction polymorphic) {
                    pool.protoSection.intern((MethodProtoReference) polymorphic.getReference2());
                }
            }
        }
    }

    private byte[] writePool(DexPool pool) {
        boolean hasSpaces = DexNames.checkNames(pool, api);
        MemoryDataStore store = new MemoryDataStore();
        try {
            pool.writeTo(store);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] bytes = store.getData();
        if (hasSpaces) { // dexlib2 writes 039 at most. Neither the checksum nor the signature covers the version.
            System.arraycopy(VERSION_WITH_SPACES, 0, bytes, VERSION_OFFSET, VERSION_WITH_SPACES.length);
        }
        return bytes;
    }
}
