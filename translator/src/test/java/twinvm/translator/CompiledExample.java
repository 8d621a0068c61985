package twinvm.translator;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.dalvik.DalvikBackend;
import twinvm.translator.backend.dalvik.TranslatedMethod;
import twinvm.translator.opt.Pass;
import twinvm.translator.pipeline.Pipeline;
import twinvm.translator.pipeline.Translator;
import twinvm.translator.pipeline.TranslatorOptions;

/** Compiles one source text in memory, and looks up its classes and those of the JDK. */
final class CompiledExample implements ClassLookup {
    private final Map<String, byte[]> files = new HashMap<>();
    private final Map<String, ClassNode> classes = new HashMap<>();

    CompiledExample(String source) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        JavaFileObject unit = new SimpleJavaFileObject(URI.create("memory:/Example.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(javac.getStandardFileManager(null, null, null)) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return createOutputFile(name);
            }
        };
        if (!javac.getTask(null, inMemory, null, List.of("-g", "-proc:none", "-cp", ""), null, List.of(unit))
                .call()) {
            throw new IllegalArgumentException("the source does not compile");
        }
    }

    private JavaFileObject createOutputFile(String name) {
        return new SimpleJavaFileObject(URI.create("memory:/" + name + ".class"), JavaFileObject.Kind.CLASS) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        files.put(name, toByteArray());
                    }
                };
            }
        };
    }

    @Override
    public ClassNode findClass(String name) {
        return classes.computeIfAbsent(name, this::readClass);
    }

    private ClassNode readClass(String name) {
        try {
            ClassNode type = new ClassNode();
            (files.containsKey(name) ? new ClassReader(files.get(name)) : new ClassReader(name))
                    .accept(type, ClassReader.SKIP_FRAMES);
            return type;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public SourceMethod findMethodBody(String owner, String name, String descriptor) {
        return findClass(owner).methods.stream()
                .filter(method ->
                        method.name.equals(name) && method.desc.equals(descriptor) && method.instructions.size() > 0)
                .map(method -> new SourceMethod(owner, method))
                .findFirst()
                .orElse(null);
    }

    /** Translates a method of the class {@code Example}, checking the SSA form after each pass. */
    TranslatedMethod translate(String methodName, TranslatorOptions options) {
        return translate(methodName, new DalvikBackend(), options);
    }

    <C> C translate(String methodName, Backend<C> backend, TranslatorOptions options) {
        MethodNode method = findClass("Example").methods.stream()
                .filter(candidate -> candidate.name.equals(methodName))
                .findFirst()
                .orElseThrow();
        return new Pipeline<>(backend, options.withVerify(true), this).translate(new SourceMethod("Example", method));
    }

    static Pass getPass(String name) {
        return new DalvikBackend().getPasses().get(Translator.getPassNames().indexOf(name));
    }
}
