package twinvm.workbench.jarfile;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.ClassLookup;
import twinvm.translator.ClassNodes;
import twinvm.translator.SourceMethod;
import twinvm.translator.backend.jvm.JvmBackend;
import twinvm.translator.backend.jvm.JvmCode;
import twinvm.translator.pipeline.Pipeline;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.InputException;
import twinvm.workbench.program.ClassBytes;

/** Replaces the code of a class file's methods by optimized bytecode, and keeps the rest of the file. */
final class ClassOptimizer {
    private final TranslatorOptions options;
    private final FrameBuilder frames;

    ClassOptimizer(TranslatorOptions options, ClassLookup classes) {
        this.options = options;
        this.frames = new FrameBuilder(classes);
    }

    byte[] optimizeClass(ClassBytes file) {
        ClassNode source = file.parseClass();
        if (catchesNullPointerException(source)) {
            return file.bytes();
        }
        Pipeline<JvmCode> pipeline = new Pipeline<>(new JvmBackend(), options, createOwnClassLookup(source));
        try {
            ClassReader reader = new ClassReader(file.bytes());
            ClassNode result = new ClassNode();
            reader.accept(result, 0);
            for (int i = 0; i < source.methods.size(); i++) {
                MethodNode method = source.methods.get(i);
                MethodNode generated = isOptimizable(method)
                        ? pipeline.translate(new SourceMethod(source.name, method))
                                .findGeneratedMethod()
                        : null;
                MethodNode verified = generated == null ? null : frames.addFrames(source, generated);
                if (verified != null) {
                    replaceCode(result.methods.get(i), verified);
                }
            }
            ClassWriter writer = new ClassWriter(reader, 0); // unknown attributes may refer to the constant pool
            result.accept(writer);
            return writer.toByteArray();
        } catch (ClassTooLargeException _) {
            return file.bytes();
        } catch (RuntimeException e) { // ASM does not validate its input
            throw new InputException(file.origin() + ": " + e.getMessage());
        }
    }

    /** The passes see only {@code owner}, so the output stays valid when another class is recompiled. */
    private static ClassLookup createOwnClassLookup(ClassNode owner) {
        return new ClassLookup() {
            @Override
            public @Nullable ClassNode findClass(String name) {
                return name.equals(owner.name) ? owner : null;
            }

            @Override
            public @Nullable SourceMethod findMethodBody(String className, String name, String descriptor) {
                MethodNode method =
                        className.equals(owner.name) ? ClassNodes.findDeclaredMethod(owner, name, descriptor) : null;
                return method == null || method.instructions.size() == 0 ? null : new SourceMethod(className, method);
            }
        };
    }

    /** HotSpot derives the message of that exception from the bytecode, and such a class may use the message. */
    private static boolean catchesNullPointerException(ClassNode type) {
        return type.methods.stream()
                .flatMap(method -> method.tryCatchBlocks.stream())
                .anyMatch(block -> "java/lang/NullPointerException".equals(block.type));
    }

    /** HotSpot compiles a method with monitors only if it can pair them, as it can in javac's code. */
    private static boolean isOptimizable(MethodNode method) {
        return method.instructions.size() > 0
                && Stream.of(method.instructions.toArray()).noneMatch(node -> node.getOpcode() == Opcodes.MONITORENTER);
    }

    private static void replaceCode(MethodNode method, MethodNode code) {
        code.instructions.resetLabels(); // they hold the offsets of the class that was verified
        method.instructions = code.instructions;
        method.tryCatchBlocks = code.tryCatchBlocks;
        method.localVariables = code.localVariables;
        method.visibleLocalVariableAnnotations = null;
        method.invisibleLocalVariableAnnotations = null;
        method.maxLocals = code.maxLocals;
        method.maxStack = code.maxStack;
        if (method.attrs != null) {
            method.attrs.removeIf(Attribute::isCodeAttribute);
        }
    }
}
