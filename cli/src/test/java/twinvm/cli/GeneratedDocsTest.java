package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import twinvm.dispatch.loop.LoopPrinter;
import twinvm.workbench.Machine;
import twinvm.workbench.machines.Machines;

/** The opcode reference and the printed loops under docs/ match the tables. {@code -Dgolden.update} rewrites them. */
class GeneratedDocsTest {
    private static final Path DOCS = Path.of("../docs");

    /** The context in which a printed loop is a valid method body. */
    private static final String LOOP_CLASS = """
            %s
            class PrintedLoop {
                enum Case { %s }

                interface Code {
                    Case nextCase(); int getInt(int word); long getLong(int word); Object getConstant(); void jumpTo(int address);
                }

                interface Frame {
                    %s
                    int peekInt(); long popSlot(); void pushSlot(long value); void returnVoid(); void call(GuestMethod callee);
                    int getFirstArgument(); int getLastArgument(); long[] takeArguments(); int getFramePointer();
                }

                void run(Code code, Frame frame, GuestThread thread, Heap heap, MethodArea methodArea, int[] memory) {
                    %s
                }
            }
            """;

    @Test
    void opcodeReferenceMatchesTables() throws IOException {
        checkApproved("opcodes.md", OpcodeReference.formatPage());
    }

    @ParameterizedTest
    @EnumSource(Machine.class)
    void approvedLoopMatchesCommandOutput(Machine machine) throws IOException {
        String name = Machines.get(machine).getName();

        checkApproved(
                "loops/" + name + ".txt", CommandResult.of("loop", "--vm", name).out());
    }

    @ParameterizedTest
    @EnumSource(Machine.class)
    void printedLoopCompiles(Machine machine, @TempDir Path directory) throws IOException {
        String loop = new LoopPrinter(Machines.get(machine).getInstructionSet()).formatLoop();
        String imports = collectOperationImports();
        String labels = Pattern.compile("(?m)^ +case ([A-Z0-9_,\\s]+) ->")
                .matcher(loop)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.joining(", "));
        String accessors = Stream.of("Int", "Long", "Float", "Double")
                .map(type ->
                        "%2$s pop%1$s(); void push%1$s(%2$s v); %2$s get%1$s(int slot); void set%1$s(int slot, %2$s v); void return%1$s(%2$s v);"
                                .formatted(type, type.toLowerCase(Locale.ROOT)))
                .collect(Collectors.joining());
        Path source = Files.writeString(
                directory.resolve("PrintedLoop.java"), LOOP_CLASS.formatted(imports, labels, accessors, loop));

        StringWriter errors = new StringWriter();
        var compiler = ToolProvider.getSystemJavaCompiler();
        try (var files = compiler.getStandardFileManager(null, null, null)) {
            compiler.getTask(errors, files, null, List.of("-proc:none"), null, files.getJavaFileObjects(source))
                    .call();
        }

        assertThat(errors.toString()).isEmpty();
        assertThat(directory.resolve("PrintedLoop.class")).exists();
    }

    @Test
    void printsCaseOfOneOpcode() {
        assertThat(CommandResult.of("loop", "fsub").out()).isEqualTo("""
                // stack VM
                // fsub: ..., a, b -> ..., a - b
                case FSUB -> {
                    float right = frame.popFloat();
                    float left = frame.popFloat();
                    frame.pushFloat(left - right);
                }
                """);
    }

    @Test
    void printsSharedMnemonicForEachMachine() {
        assertThat(CommandResult.of("loop", "goto").out()).contains("// stack VM", "// register VM");
    }

    @Test
    void rejectsMnemonicOfAnotherMachine() {
        CommandResult result = CommandResult.of("loop", "--vm", "register", "iadd");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("'iadd' is not an opcode of the register VM");
    }

    /** The printed expressions are those of the operations, and so need the imports of their source files. */
    private static String collectOperationImports() throws IOException {
        StringBuilder imports = new StringBuilder("import twinvm.dispatch.operations.*;");
        try (Stream<Path> files = Files.list(Path.of("../dispatch/src/main/java/twinvm/dispatch/operations"))) {
            for (Path file : files.toList()) {
                Files.readAllLines(file).stream()
                        .filter(line -> line.startsWith("import twinvm."))
                        .forEach(imports::append);
            }
        }
        return imports.toString();
    }

    private static void checkApproved(String fileName, String actual) throws IOException {
        Path file = DOCS.resolve(fileName);
        if (System.getProperty("golden.update") != null) {
            Files.writeString(file, actual);
        }
        assertThat(Files.readString(file))
                .as("%s; update it with -Dgolden.update", file)
                .isEqualTo(actual);
    }
}
