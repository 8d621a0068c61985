package twinvm.integration.linking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import twinvm.integration.Guest;
import twinvm.runtime.cache.CacheDirectory;
import twinvm.runtime.cache.UserCache;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Machine;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.Run;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestStreams;
import twinvm.workbench.run.RunSettings;

/** Cached code and verification results change nothing that a guest or a count can show. */
class CodeCacheTest {
    private static final Configuration REGISTER = Configuration.register(Optimisation.FULL);

    /** With an argument, it throws and collects at instructions at which it otherwise does not. */
    private static final Guest GUEST = Guest.fromSource("""
            public class Main {
                sealed interface Shape {}
                record Circle(double radius) implements Shape {}
                record Square(long side) implements Shape {}
                static class Base {}
                static class Derived extends Base {}
                static class NeverCreated extends Base {}

                static Base select(boolean first) { return first ? new Derived() : new NeverCreated(); }

                static synchronized int probe(int[] values, boolean other) {
                    StringBuilder kept = new StringBuilder("kept");
                    if (other) {
                        System.gc();
                        return values[9] + kept.length();
                    }
                    System.gc();
                    return kept.length() / values[0];
                }

                public static void main(String[] arguments) {
                    for (Shape shape : new Shape[] {new Circle(-0.0), new Square(1L << 40)}) {
                        System.out.println(switch (shape) {
                            case Circle circle -> "circle " + circle.radius();
                            case Square square -> "square " + square.side();
                        });
                    }
                    java.util.function.IntSupplier hash = () -> "?\\ud800\\u4e2d\\u00e9\\0".hashCode();
                    System.out.println(hash.getAsInt() + " " + select(true).getClass() + " " + int[].class);
                    try {
                        probe(new int[] {0, -1, 70000, 4, 5, 6}, arguments.length > 0);
                    } catch (RuntimeException e) {
                        e.printStackTrace(System.out);
                    }
                }
            }
            """);

    @TempDir
    Path directory;

    private UserCache cache;
    private volatile boolean hasTranslated;

    /** All that must not depend on the cache. */
    private record Outcome(
            String output, List<String> loadedClasses, List<MethodCounts> app, List<MethodCounts> library) {}

    @BeforeEach
    void openCache() {
        cache = UserCache.open(CacheDirectory.open(directory.resolve("twinvm")));
        assertThat(cache.isEnabled()).isTrue();
    }

    @ParameterizedTest
    @MethodSource("twinvm.integration.Guest#listConfigurations")
    void warmCacheChangesNoOutputCountOrClassLoading(Configuration configuration) throws IOException {
        Outcome expected = runGuest(configuration, UserCache.DISABLED);
        assertThat(expected.output()).contains("circle -0.0", "/ by zero", "Main.probe(Main.java:18)");
        assertThat(expected.loadedClasses()).contains("Main$NeverCreated");

        assertThat(runGuest(configuration, cache)).isEqualTo(expected);
        List<Object> writtenFiles = listFileKeys();
        assertThat(runGuest(configuration, cache)).isEqualTo(expected);
        assertThat(hasTranslated).isFalse();
        assertThat(listFileKeys()).hasSize(3).isEqualTo(writtenFiles);

        Outcome expectedWithArgument = runGuest(configuration, UserCache.DISABLED, "other");
        assertThat(expectedWithArgument.output()).contains("Main.probe(Main.java:15)");
        assertThat(runGuest(configuration, cache, "other")).isEqualTo(expectedWithArgument);
        assertThat(runGuest(configuration, cache, "other")).isEqualTo(expectedWithArgument);
        assertThat(hasTranslated).isFalse();
    }

    @Test
    void eachLevelHasItsOwnCode() {
        Configuration naive = Configuration.register(Optimisation.NAIVE);
        Outcome full = runGuest(REGISTER, cache);

        assertThat(runGuest(naive, cache))
                .isEqualTo(runGuest(naive, UserCache.DISABLED))
                .isNotEqualTo(full);
    }

    @Test
    void eachValueOfAParameterHasItsOwnCode() {
        Configuration defaults = Configuration.of(Machine.REGISTER256, Optimisation.FULL);
        Configuration changed = defaults.withParameters(Map.of("move-result", "true"));
        Outcome cold = runGuest(defaults, cache);

        assertThat(runGuest(defaults, cache)).isEqualTo(cold);
        assertThat(hasTranslated).isFalse();
        assertThat(runGuest(changed, cache))
                .isEqualTo(runGuest(changed, UserCache.DISABLED))
                .isNotEqualTo(cold);
    }

    @Test
    void concurrentlyWrittenCorruptAndTruncatedEntriesChangeNothing() throws IOException {
        Outcome expected = runGuest(REGISTER, UserCache.DISABLED);
        assertThat(IntStream.range(0, 3).parallel().mapToObj(_ -> runGuest(REGISTER, cache)))
                .containsOnly(expected);

        for (boolean truncates : new boolean[] {false, true}) {
            assertThat(runGuest(REGISTER, cache)).isEqualTo(expected);
            assertThat(hasTranslated).isFalse();
            for (Path entry : listEntries()) {
                byte[] bytes = Files.readAllBytes(entry);
                bytes[bytes.length / 2] ^= truncates ? (byte) 0 : (byte) 1;
                Files.write(entry, Arrays.copyOf(bytes, truncates ? bytes.length / 2 : bytes.length));
            }
            assertThat(runGuest(REGISTER, cache)).isEqualTo(expected);
            assertThat(hasTranslated).isTrue();
        }
    }

    @Test
    void changedClassOrInlinedCalleeTakesEffect() throws IOException {
        String point = "final class Point { int x; Point(int x) { this.x = x + %d; } }";
        String main = "class Main { public static void main(String[] a) { System.out.print(new Point(%d).x); } }";
        compile("Point", point.formatted(1));
        compile("Main", main.formatted(10));
        assertThat(runClasses("-XX:+DoEscapeAnalysis").loadedClasses()).contains("Point");
        assertThat(runClasses().output()).isEqualTo("11");

        compile("Point", point.formatted(2));
        assertThat(runClasses("-XX:+DoEscapeAnalysis").output()).isEqualTo("12");
        compile("Main", main.formatted(20));
        assertThat(runClasses().output()).isEqualTo("22");
    }

    @Test
    void changedHierarchyIsVerifiedAgain() throws IOException {
        compile("Base", "package other; public class Base { public int field = 7; }");
        compile("Derived", "class Derived extends other.Base {}");
        compile("Main", """
                class Main extends other.Base {
                    public static void main(String[] a) { print(new Derived()); }
                    static void print(other.Base base) { System.out.print(base.field); }
                }""");
        assertThat(runClasses().output()).isEqualTo("7");

        compile("Derived", "class Derived {}");
        assertThatThrownBy(this::runClasses).isInstanceOf(InputException.class).hasMessageContaining("Main.main");
        compile("Derived", "class Derived extends other.Base {}");
        assertThat(runClasses().output()).isEqualTo("7");
        compile("Base", "package other; public class Base { protected int field = 7; }");
        assertThatThrownBy(this::runClasses).isInstanceOf(InputException.class).hasMessageContaining("Main.print");
    }

    /** {@code ireturn} and {@code putfield} narrow 0x1234 to a byte (JVMS §6.5), through code that the verifier inserts.
     * A finalizable object runs a copy of its superclass's constructor, which shares the original's entry. */
    @Test
    void cachedVerificationStillRewritesMethods() throws IOException {
        compile("Wide", "class Wide { byte field; static byte get() { return 0; } }");
        compile("Main", """
                class Main extends Wide {
                    @SuppressWarnings("removal") protected void finalize() { field++; }
                    public static void main(String[] a) { System.out.print((get() + 1) + " " + (new Main().field + 1)); }
                }""");
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V17, 0, "Wide", null, "java/lang/Object", null);
        MethodVisitor get = writer.visitMethod(Opcodes.ACC_STATIC, "get", "()B", null, null);
        get.visitIntInsn(Opcodes.SIPUSH, 0x1234);
        get.visitInsn(Opcodes.IRETURN);
        get.visitMaxs(0, 0);
        writer.visitField(0, "field", "B", null, null);
        MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitInsn(Opcodes.DUP);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.visitIntInsn(Opcodes.SIPUSH, 0x1234);
        constructor.visitFieldInsn(Opcodes.PUTFIELD, "Wide", "field", "B");
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        Files.write(directory.resolve("Wide.class"), writer.toByteArray());

        assertThat(runClasses().output()).isEqualTo("53 53");
        // With another option only verification is a hit.
        assertThat(runClasses("-XX:+DropDeadReferences").output()).isEqualTo("53 53");
    }

    private void compile(String name, String source) throws IOException {
        Path file = Files.writeString(directory.resolve(name + ".java"), source);
        String root = directory.toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", root, "-d", root, file.toString()))
                .isZero();
        Files.delete(file);
    }

    private Outcome runClasses(String... flags) {
        try (Program program = Program.open(directory.resolve("Main.class"))) {
            return run(program, REGISTER, cache, List.of(), List.of(flags));
        }
    }

    private Outcome runGuest(Configuration configuration, UserCache usedCache, String... arguments) {
        return run(GUEST.getProgram(), configuration, usedCache, List.of(arguments), List.of("-XX:+VerifyAfterGC"));
    }

    private Outcome run(
            Program program,
            Configuration configuration,
            UserCache usedCache,
            List<String> arguments,
            List<String> flags) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RunSettings settings = new RunSettings(arguments, flags, RunSettings.UNLIMITED, null);
        Execution execution = new Execution(
                        configuration, settings, new GuestStreams(InputStream.nullInputStream(), out, out, out), true)
                .withCache(usedCache);
        List<String> loadedClasses = new ArrayList<>();
        execution
                .load(OpenProgram.of(program))
                .getMethodArea()
                .addDefinitionListener(type -> loadedClasses.add(type.getName()));
        Run run = execution.run(OpenProgram.of(program));
        hasTranslated = execution.getTranslationNanos() != 0;
        return new Outcome(out.toString(StandardCharsets.UTF_8), loadedClasses, run.methods(), run.libraryMethods());
    }

    private List<Path> listEntries() throws IOException {
        try (Stream<Path> files = Files.list(directory.resolve("twinvm"))) {
            return files.filter(file -> file.toString().endsWith(".entry"))
                    .sorted()
                    .toList();
        }
    }

    /** A rewritten entry is a new file, with another key. */
    private List<Object> listFileKeys() throws IOException {
        List<Object> keys = new ArrayList<>();
        for (Path entry : listEntries()) {
            keys.add(Files.getAttribute(entry, "fileKey"));
        }
        return keys;
    }
}
