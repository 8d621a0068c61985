package twinvm.integration.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;

/** The {@code java} launcher's options, on the modules in {@code src/test/modules}. */
class LauncherOptionsTest {
    private static final Path SOURCES = Path.of("src/test/modules");
    private static final String EXPORT = "--add-exports=library/com.example.library.internal=app";
    private static final String READ = "--add-reads=app=unread";
    private static final String ADD_UNREAD = "--add-modules=unread";

    @TempDir
    static Path directory;

    private static Path modules;

    /** Builds a modular jar, an automatic module and two exploded modules. */
    @BeforeAll
    static void buildModules() throws IOException {
        modules = Files.createDirectory(directory.resolve("modules"));
        compile("library", directory.resolve("library"));
        compile("plugin", directory.resolve("plugin"));
        compile("unread", modules.resolve("unread"));
        runTool(
                "jar",
                "--create",
                "--file",
                modules.resolve("library.jar"),
                "--module-version=1.2",
                "-C",
                directory.resolve("library"),
                ".");
        runTool("jar", "-cf", modules.resolve("plugin-3.0.jar"), "-C", directory.resolve("plugin"), ".");
        compile("app", modules.resolve("app"), "-p", modules.toString(), EXPORT, READ, ADD_UNREAD);
    }

    private static void compile(String module, Path outputDirectory, String... options) throws IOException {
        Path root = SOURCES.resolve(module);
        List<Path> files;
        try (Stream<Path> tree = Files.walk(root)) {
            files = tree.filter(Files::isRegularFile).toList();
        }
        List<Object> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-d", outputDirectory));
        files.stream().filter(file -> file.toString().endsWith(".java")).forEach(arguments::add);
        runTool("javac", arguments.toArray());
        for (Path resource :
                files.stream().filter(file -> !arguments.contains(file)).toList()) {
            Path copy = outputDirectory.resolve(root.relativize(resource));
            Files.createDirectories(copy.getParent());
            Files.copy(resource, copy);
        }
    }

    private static void runTool(String name, Object... arguments) {
        StringWriter log = new StringWriter();
        String[] strings = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        int status =
                ToolProvider.findFirst(name).orElseThrow().run(new PrintWriter(log), new PrintWriter(log), strings);
        assertThat(status).as("%s", log).isZero();
    }

    private static Program.Opener createOpener(String... options) {
        return Program.opener()
                .launcherOptions(Stream.concat(Stream.of("-p", modules.toString()), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static void assertSameAsHostOnStackVm(Guest guest) {
        Guest.Result expected = guest.runOnHost();
        assertThat(expected.out()).as(expected.err()).isNotEmpty();
        Guest.Result actual = guest.run(Configuration.stack());
        assertThat(actual.out()).as(actual.err()).isEqualTo(expected.out());
        assertThat(actual.err()).isEqualTo(expected.err());
    }

    /** A timing fork receives the program in this way. */
    private static Program copyBySerialization(Program program) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (program;
                ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(program);
        }
        return (Program) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @Test
    void modularProgramIsEncapsulated() throws Exception {
        try (Program program = copyBySerialization(
                createOpener(ADD_UNREAD, "-m", "app/com.example.app.Main").open())) {
            Guest.of(program).withArguments(modules.toString()).assertSameAsHost();
        }
    }

    @Test
    void sourceModuleGetsTheAccessThatOptionsGrant() throws Exception {
        Program.Opener opener = createOpener(
                EXPORT,
                READ,
                ADD_UNREAD,
                "--add-opens=library/com.example.library=app,absent",
                "--add-opens=java.base/no.such=app");
        try (Program program = copyBySerialization(opener.open(SOURCES.resolve("app/com/example/app/Main.java")))) {
            Guest guest = Guest.of(program).withArguments(modules.toString());
            Guest.Result expected = guest.runOnHost();
            Guest.Result actual = guest.run(Configuration.stack());
            // The host runs the compiled module with --module, which sets properties that source mode does not.
            assertThat(actual.out().replaceAll("properties: .*", ""))
                    .isEqualTo(expected.out().replaceAll("properties: .*", ""))
                    .contains("module: module app", "closed field: 7", "concealed class: from a provider method");
            assertThat(actual.err().lines())
                    .hasSize(2)
                    .hasSameElementsAs(expected.err().lines().toList());
        }
    }

    @Test
    void manifestOpensAndExportsPackages() throws IOException {
        Path source = Files.writeString(directory.resolve("Opened.java"), """
                public class Opened {
                    public static void main(String[] args) throws Exception {
                        System.out.println(java.util.ArrayList.class.getDeclaredField("size").trySetAccessible());
                        System.out.println(String.class.getDeclaredField("value").trySetAccessible());
                        System.out.println(jdk.internal.misc.VM.initLevel());
                    }
                }""");
        Path classes = directory.resolve("opened");
        runTool("javac", "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED", "-d", classes, source);
        Path manifest = Files.writeString(directory.resolve("manifest"), """
                Main-Class: Opened
                Add-Opens: absent/some.name java.base/java.util
                Add-Exports: java.base/jdk.internal.misc
                """);
        runTool("jar", "-cfm", directory.resolve("opened.jar"), manifest, "-C", classes, ".");
        try (Program program = Program.open(directory.resolve("opened.jar"))) {
            Guest.Result result = Guest.of(program).run(Configuration.stack());
            assertThat(result.out() + result.err()).isEqualTo("true\nfalse\n4\n");
        }
    }

    @Test
    void previewFeaturesNeedTheOption() throws IOException {
        Path source = Files.writeString(directory.resolve("Preview.java"), """
                public class Preview {
                    public static void main(String[] args) {
                        long number = 300;
                        System.out.println(switch (number) {
                            case byte small -> "byte";
                            case int medium -> "int";
                            default -> "long";
                        });
                        System.out.println(StableValue.supplier(() -> number instanceof short).get());
                    }
                }""");
        assertSameAsHostOnStackVm(
                Guest.of(Program.opener().launcherOptions("--enable-preview").open(source)));

        Path classes = directory.resolve("preview");
        runTool("javac", "--enable-preview", "--source", Runtime.version().feature(), "-d", classes, source);
        assertThatThrownBy(() -> Guest.fromFile(classes).run(Configuration.stack()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Preview features are not enabled for Preview");
    }

    @Test
    void customSystemLoaderLoadsTheMainClass() {
        assertSameAsHostOnStackVm(Guest.fromSource("""
                        public class Main extends ClassLoader {
                            public Main(ClassLoader parent) {
                                super(parent);
                                try {
                                    getSystemClassLoader();
                                } catch (IllegalStateException e) {
                                    System.out.println(e.getMessage());
                                }
                            }

                            @Override
                            public Class<?> loadClass(String name) throws ClassNotFoundException {
                                System.out.println(name);
                                return super.loadClass(name);
                            }

                            public static void main(String[] args) {
                                System.out.println(getSystemClassLoader().getClass());
                                System.out.println(new Thread().getContextClassLoader().getClass());
                            }
                        }""").withFlags("-Djava.system.class.loader=Main"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --module=absent/Main            | Module absent not found
            --module=app/com.example.Absent | There is no class com.example.Absent in module app
            --add-opens=java.base=app       | --add-opens: expected MODULE/PACKAGE=TARGET,..., found 'java.base=app'
            --add-modules                   | --add-modules: expected MODULE,...
            --patch-module=app=classes      | unknown launcher option --patch-module
            """)
    void invalidOptionIsAnInputError(String option, String expectedMessage) {
        assertThatThrownBy(() -> createOpener(option).open())
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expectedMessage);
    }
}
