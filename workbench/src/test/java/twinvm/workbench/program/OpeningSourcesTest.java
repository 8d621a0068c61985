package twinvm.workbench.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;

class OpeningSourcesTest {
    private static final String MAIN = "public static void main(String[] args)";
    private static final String CHINESE = "// 问候\r\npublic class 你好 {\r\n" + MAIN + " {}\r\n}\r\n";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void byteOrderMarkSelectsEncoding(String charset) throws IOException {
        Path file = Files.write(directory.resolve("A.java"), ("\uFEFF" + CHINESE).getBytes(charset));

        try (Program program = Program.opener().encoding(Charset.forName("GBK")).open(file)) {
            assertThat(program.mainClass()).isEqualTo("你好");
        }
    }

    @Test
    void gbkRequiresEncodingOption() throws IOException {
        Path file = Files.write(directory.resolve("A.java"), ("\n" + CHINESE).getBytes("GBK"));

        assertRejected(file, "A.java:2", "--encoding GBK");
        try (Program program = Program.opener().encoding(Charset.forName("GBK")).open(file)) {
            assertThat(program.mainClass()).isEqualTo("你好");
        }
    }

    @Test
    void dependencyInWrongEncodingIsReported() throws IOException {
        Files.write(directory.resolve("B.java"), "class B {} // 问候".getBytes("GBK"));

        assertRejected(writeFile("A.java", "class A { B b; " + MAIN + " {} }"), "B.java:1", "--encoding");
    }

    @Test
    void onlyReferencedSourcesAreCompiled() throws IOException {
        writeFile("src/a/b/Helper.java", "package a.b; class Helper { " + MAIN + " {} }");
        writeFile("src/c/Far.java", "package c; public class Far {}");
        writeFile("src/a/b/Broken.java", "this is not Java");
        Path file = writeFile("src/a/b/App.java", "package a.b; class Start { Helper h; c.Far f; " + MAIN + " {} }");

        assertOpens(file, "a.b.Start", "a/b/Start", "a/b/Helper", "c/Far");
    }

    @Test
    void packagesAndClassesNeedNotMatchTheirPaths() throws IOException {
        writeFile("home work/shapes (1).java", "package x.y; public class Circle {} class Square {}");
        writeFile("home work/more/Tool.java", "package z; public class Tool {}");
        writeFile("home work/Broken.java", "class {");
        Path file = writeFile(
                "home work/lab 1.java",
                "package x.y; public class App { Circle c; Square s; z.Tool t; " + MAIN + " {} }");

        assertOpens(file, "x.y.App", "x/y/App", "x/y/Circle", "x/y/Square", "z/Tool");
    }

    @Test
    void sourceDirectoryOpensAsProgram() throws IOException {
        writeFile("p/A.java", "package p; class A {}");
        writeFile("p/B.java", "package p; class B { void main() {} }");

        assertOpens(directory, "p.B", "p/A", "p/B");
    }

    @Test
    void classNamedAfterFileIsPreferredMainClass() throws IOException {
        String source = "class A { " + MAIN + " {} } class B { static void main() {} }";

        assertOpens(writeFile("B.java", source), "B", "A", "B");
        Path ambiguous = writeFile("Two.java", source);
        assertRejected(ambiguous, "Two.java has several main methods", "--main", "\n  A\n  B");
        try (Program program = Program.opener().mainClass("A").open(ambiguous)) {
            assertThat(program.mainClass()).isEqualTo("A");
        }
    }

    @Test
    void compactSourceFileOpens() throws IOException {
        Path file = writeFile("Short.java", "import java.net.URI;\nvoid main() { IO.println(List.of(URI.class)); }");

        try (Program program = Program.open(file)) {
            assertThat(program.mainClass()).isEqualTo("Short");
        }
    }

    @Test
    void errorsNameFileAndCause() throws IOException {
        assertRejected(directory.resolve("Absent.java"), "Absent.java: no such file");
        assertRejected(writeFile("Empty.java", ""), "Empty.java has no main method");
        assertRejected(
                writeFile("Lib.java", "class Lib { private static void main() {} }"), "Lib.java has no main method");
        assertRejected(writeFile("Bad.java", "class Bad {\n int x = y; }"), "Bad.java:2", "symbol");
        assertRejected(writeFile("notes.txt", "hello"), "notes.txt is not a kind of program");
        assertRejected(writeFile("Deep.java", "class Deep { int x = " + "(".repeat(100_000)), "Deep.java");
    }

    @Test
    void twinvmsOwnLibrariesAreNotOnTheClassPath() throws IOException {
        assertRejected(writeFile("A.java", "class A { org.objectweb.asm.Type t; }"), "org.objectweb.asm");
    }

    private Path writeFile(String name, String text) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static void assertOpens(Path file, String mainClass, String... classes) {
        try (Program program = Program.open(file)) {
            assertThat(program.mainClass()).isEqualTo(mainClass);
            List<String> compiled =
                    OpenProgram.of(program).code().inputClasses().listClassNames();
            assertThat(compiled).containsExactlyInAnyOrder(classes);
        }
    }

    static void assertRejected(Path file, String... messageParts) {
        assertThatThrownBy(() -> Program.open(file))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(messageParts);
    }
}
