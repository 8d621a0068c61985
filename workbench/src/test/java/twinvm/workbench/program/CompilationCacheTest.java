package twinvm.workbench.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.runtime.cache.CacheDirectory;
import twinvm.runtime.cache.UserCache;
import twinvm.workbench.Program;

class CompilationCacheTest {
    private static final byte[] CLASS_BYTES = {1, 2, 3};

    @TempDir
    Path directory;

    private UserCache userCache;
    private List<String> options = List.of("-g");
    private List<File> classPath;

    /** Stores a compilation of Main that read Helper and not Unused. */
    @BeforeEach
    void storeCompilation() throws IOException {
        userCache = UserCache.open(CacheDirectory.open(directory.resolve("cache")));
        classPath = List.of(writeFile("library.jar", "jar").toFile());
        for (String name : List.of("Main", "Helper", "Unused")) {
            writeFile(name + ".java", "class " + name + " {}");
        }
        CompilationCache cache = openCache();
        cache.recordRequests(createSourcePath("")).listSources("").get("Helper").getCharContent(false);
        cache.store("", Map.of("Main", new ClassBytes("Main.java", CLASS_BYTES)));
    }

    @Test
    void fileThatWasNotReadMayChange() throws IOException {
        writeFile("Unused.java", "changed");

        assertThat(findOutput().classes().get("Main").bytes()).isEqualTo(CLASS_BYTES);
    }

    @Test
    void changedSourceIsAMiss() throws IOException {
        for (String name : List.of("Main", "Helper")) {
            writeFile(name + ".java", "class " + name + " {;}");
            assertThat(findOutput()).isNull();
            writeFile(name + ".java", "class " + name + " {}");
            assertThat(findOutput()).isNotNull();
        }
    }

    @Test
    void newFileThatCouldShadowAClassIsAMiss() throws IOException {
        writeFile("String.java", "class String {}");

        assertThat(findOutput()).isNull();
    }

    @Test
    void changedOptionOrLibraryIsAMiss() throws IOException {
        options = List.of("-g:none");
        assertThat(findOutput()).isNull();

        options = List.of("-g");
        writeFile("library.jar", "another jar");
        assertThat(findOutput()).isNull();
    }

    @Test
    void changedLibraryWithTheSameSizeAndTimeIsAMiss() throws IOException {
        var modificationTime = Files.getLastModifiedTime(directory.resolve("library.jar"));
        Files.setLastModifiedTime(writeFile("library.jar", "JAR"), modificationTime);

        assertThat(findOutput()).isNull();
    }

    @Test
    void programIsRecompiledAfterADependencyChanges() throws IOException {
        Path main = writeFile("Main.java", "class Main { void main() { IO.println(Helper.TEXT); } }");
        for (String text : List.of("first", "first", "other")) {
            writeFile("Helper.java", "class Helper { static final String TEXT = \"" + text + "\"; }");
            try (Program program = Program.open(main)) {
                byte[] bytes = OpenProgram.of(program)
                        .getClassPath()
                        .readClassBytes("Main")
                        .bytes();
                assertThat(new String(bytes, UTF_8)).contains(text);
            }
        }
    }

    private SourceCompiler.Output findOutput() {
        return openCache().find(this::createSourcePath);
    }

    private CompilationCache openCache() {
        return new CompilationCache(
                userCache, List.of(new SourceFile(directory.resolve("Main.java"), UTF_8)), options, classPath);
    }

    private SourcePath.ByFileName createSourcePath(String packageName) {
        return new SourcePath.ByFileName(directory, packageName, UTF_8);
    }

    private Path writeFile(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }
}
