package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.lecture.Language;
import twinvm.lecture.report.ReportLocalizer;
import twinvm.workbench.files.FilePaths;

/** Checks that every English phrase in the source has a translation, and that commands print the translations. */
class MessageTranslationTest {
    private static final Pattern PHRASE = Pattern.compile("[A-Za-z]{2,} [a-z]{2,}");
    private static final Pattern FORMAT_SPECIFIER = Pattern.compile("\n|%(\\d\\$)?[sdn]");
    private static final List<String> MODULES = List.of("cli", "workbench", "lecture", "benchmarks");

    /** The classes of other modules whose messages reach the terminal. */
    private static final String MESSAGE_CLASSES = "VmFlags|Flag|FlagSet|MemoryFlags|CollectorRegistry|LauncherOption"
            + "|LogConfiguration|HostMemoryException|Launcher|MainMethod|ThreadDump|NondeterminismSource|DexImage";

    /** The classes that serve only the commands without {@code --lang}, or only the guest. */
    private static final String ENGLISH_CLASSES =
            "(Show|Loop|Translate)Command|Aot.*|ShellSupportGenerator|Main|ListingText"
                    + "|StageDump|StackMachineDefinition|DexOutput|VerifierRepairs|PackageChecker|CountingProfiler";

    /** Names of threads and files, and text that is searched for. */
    private static final Pattern INTERNAL_TEXT = Pattern.compile("twinvm \\w+|'twinvm compare |.*output( of java)?"
            + "|Compilation failed|<.*|model name| in class file |\\(geometric mean\\)");

    @TempDir
    Path directory;

    @Test
    void everyPhraseInTheSourceIsPartOfATemplate() throws IOException {
        List<Path> files = Stream.concat(
                        MODULES.stream().flatMap(module -> listSources(module, "(?!(" + ENGLISH_CLASSES + ")\\.).*")),
                        Stream.of("runtime", "regvm").flatMap(module -> listSources(module, MESSAGE_CLASSES)))
                .toList();
        Set<String> templates = ReportLocalizer.listKeys(Language.ZH);

        assertThat(readLiterals(files).stream()
                        .flatMap(FORMAT_SPECIFIER::splitAsStream)
                        .filter(text -> PHRASE.matcher(text).find()
                                && !INTERNAL_TEXT.matcher(text).matches())
                        .map(text -> text.replaceAll("^(error:)?\\W+|\\W+$", ""))
                        .filter(text -> templates.stream().noneMatch(template -> template.contains(text))))
                .as("phrases without a template in reports.zh.json")
                .isEmpty();
    }

    @Test
    void commandsPrintTheirMessagesInChinese() throws IOException {
        String program = "../samples/Man.java";
        Path deadlock = Files.writeString(directory.resolve("Stuck.java"), """
                class Stuck {
                    public static void main(String[] args) throws Exception {
                        Thread other = new Thread(() -> { synchronized (args) {} });
                        synchronized (args) { other.start(); other.join(); }
                    }
                }""");
        Path malformed = Files.writeString(directory.resolve("Bad.class"), "text");
        Stream.of(
                        List.of("trace", "--steps", "x", "--lang", "zh", program),
                        List.of("trace", "--lang", "zh", "--stpes", "5", program),
                        List.of("trace", "--lang", "zh", "--opt", "x", program),
                        List.of("trace", "--lang", "zh", "-Xmx1q", program),
                        List.of("trace", "--lang", "zh", "-XX:+UseZGC", program),
                        List.of("trace", "--lang", "zh", "--method", "Man.wrok", program),
                        List.of("trace", "--lang", "zh", "--around", "gc", program),
                        List.of(
                                "trace",
                                "--lang",
                                "zh",
                                "--steps",
                                "5",
                                "--html",
                                directory.resolve("p.html"),
                                program),
                        List.of("trace", "--lang", "zh", deadlock),
                        List.of("compare", "--lang", "zh"),
                        List.of("compare", "--lang", "zh", "Missing.java"),
                        List.of("compare", "--lang", "zh", malformed),
                        List.of("compare", "--lang", "zh", "-cp", directory.resolve("none"), "Missing"),
                        List.of("bench", "--lang", "zh", "--list", "--quick"),
                        List.of("bench", "--lang", "zh", "--load", malformed),
                        List.of("lesson", "--lang", "zh", "lop"))
                .forEach(command -> assertThat(CommandResult.of(command.toArray())
                                .err()
                                .lines()
                                .filter(line -> !line.isBlank() && !line.startsWith("\tat ")))
                        .as("%s", command)
                        .isNotEmpty()
                        .allSatisfy(line -> assertThat(line)
                                .containsPattern("\\p{IsHan}")
                                .doesNotContainPattern("\\b(the|an?|of|to|in|is|and|with|not?|for|by)\\b")));
    }

    @Test
    void helpIsInChinese() {
        for (String command : List.of("trace", "compare", "bench", "lesson")) {
            assertThat(CommandResult.of(command, "--lang", "zh", "--help").out())
                    .startsWith("用法：")
                    .doesNotContainPattern("\\b[A-Z][a-z]+ [a-z]{2,}|Default|Examples");
        }
    }

    private static Stream<Path> listSources(String module, String classPattern) {
        return FilePaths.listFiles(Path.of("..", module, "src/main/java"), ".java", Integer.MAX_VALUE).stream()
                .filter(file -> file.getFileName().toString().matches("(" + classPattern + ")\\.java"));
    }

    /** Omits annotations, which {@link #helpIsInChinese} covers, and the messages of internal errors. */
    private static List<String> readLiterals(List<Path> files) throws IOException {
        List<String> literals = new ArrayList<>();
        TreeScanner<Void, Void> scanner = new TreeScanner<>() {
            @Override
            public Void visitAnnotation(AnnotationTree annotation, Void unused) {
                return null;
            }

            @Override
            public Void visitNewClass(NewClassTree creation, Void unused) {
                boolean isInternalError = creation.getIdentifier().toString().matches("Illegal.*|AssertionError");
                return isInternalError ? null : super.visitNewClass(creation, unused);
            }

            @Override
            public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
                boolean isInternalError = call.getMethodSelect().toString().endsWith("requireNonNull");
                return isInternalError ? null : super.visitMethodInvocation(call, unused);
            }

            @Override
            public Void visitLiteral(LiteralTree literal, Void unused) {
                literals.add(String.valueOf(literal.getValue()));
                return null;
            }
        };
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, manager, null, null, null, manager.getJavaFileObjectsFromPaths(files));
            for (CompilationUnitTree unit : task.parse()) {
                scanner.scan(unit, null);
            }
        }
        return literals;
    }
}
