package twinvm.workbench.machines.stack;

import java.util.function.Supplier;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicVerifier;
import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.dispatch.isa.SourceMap;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.stackvm.decode.BytecodeDecoder;
import twinvm.stackvm.decode.OptimizedBytecode;
import twinvm.stackvm.opcodes.JvmOpcodes;
import twinvm.translator.SourceMethod;
import twinvm.translator.TranslationException;
import twinvm.translator.backend.jvm.JvmBackend;
import twinvm.translator.backend.jvm.JvmCode;
import twinvm.translator.pipeline.Pipeline;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.machines.spi.GuestClassLookup;
import twinvm.workbench.machines.spi.TranslationDependencies;
import twinvm.workbench.machines.translated.SourceMaps;
import twinvm.workbench.machines.translated.TranslatedView;
import twinvm.workbench.machines.translated.TranslatingCodeSource;
import twinvm.workbench.machines.view.CodeView;

/** The code source of {@code stack-opt}: it optimizes a method, encodes the result, and reads the bytes back. */
final class StackOptSource extends TranslatingCodeSource<StackOptSource.Body> {
    /** A VM retains only {@code bytecode}, unless it has a probe. */
    record Body(OptimizedBytecode bytecode, JvmCode translated) {}

    StackOptSource(TranslatorOptions options, TranslationDependencies dependencies, boolean retainsCode) {
        super(options, dependencies, retainsCode);
    }

    @Override
    public MachineDescriptor createDescriptor() {
        return new MachineDescriptor(
                StackOptDefinition.NAME,
                JvmOpcodes.Optimized.INSTANCE,
                (method, builder) ->
                        BytecodeDecoder.decode(method, getBody(method).bytecode(), builder));
    }

    @Override
    protected Body translateMethod(GuestMethod method, TranslatorOptions options, GuestClassLookup classes) {
        SourceMethod source = GuestClassLookup.toSourceMethod(method);
        JvmCode translated = new Pipeline<>(new JvmBackend(), options, classes).translate(source);
        MethodNode generated = translated.findGeneratedMethod();
        if (generated == null) {
            return new Body(
                    new OptimizedBytecode(
                            method::parseBytecode, null, options.keepAlive() ? null : translated.getKeptRegisters()),
                    translated);
        }
        SourceMap sourceMap = SourceMaps.of(method, translated, translated.getInstructionCount(), classes);
        return new Body(
                new OptimizedBytecode(
                        encodeMethod(source, generated, options.verify()), sourceMap, translated.getKeptRegisters()),
                translated);
    }

    /** Writes a class file with only {@code generated}, and returns a parser of its code. */
    static Supplier<MethodBytecode> encodeMethod(SourceMethod source, MethodNode generated, boolean verify) {
        String name = generated.name;
        String descriptor = generated.desc;
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        // For this version ASM computes the stack size without stack map frames.
        writer.visit(Opcodes.V1_5, 0, source.owner(), null, null, null);
        generated.accept(writer);
        byte[] bytes = writer.toByteArray();
        String owner = source.owner();
        Supplier<MethodBytecode> parser =
                () -> ClassFile.parseTrusted(bytes, owner).parseBytecode(name, descriptor);
        if (verify) {
            try {
                new Analyzer<>(new BasicVerifier()).analyze(owner, parser.get().node());
            } catch (AnalyzerException e) {
                throw new TranslationException(source, new IllegalStateException(e.getMessage(), e));
            }
        }
        return parser;
    }

    @Override
    protected CodeView createCodeView(GuestMethod method, Body body) {
        return new BytecodeView(
                method,
                body.bytecode().code().get(),
                JvmOpcodes.Optimized.INSTANCE,
                body.bytecode().sourceMap() == null ? null : new TranslatedView(method, body.translated()));
    }
}
