package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import twinvm.workbench.Workbench;
import twinvm.workbench.machines.Machines;

/**
 * The names that users' scripts and programs depend on. Names may be added, but each line under {@code src/test/pinned}
 * must stay true. {@code -Dpinned.update} adds the new ones.
 */
class PinnedInterfaceTest {
    @Test
    void commandsAndOptionsRemain() throws IOException {
        List<String> names = new ArrayList<>();
        Commands.createModel(Terminal.ofProcess())
                .getSubcommands()
                .forEach((command, parser) -> parser.getCommandSpec()
                        .options()
                        .forEach(option -> Stream.of(option.names())
                                .forEach(name -> names.add(command + " " + name + " " + option.arity()))));
        Machines.listPassNames().forEach(pass -> names.add("--passes " + pass));

        checkPinned("options.txt", names);
    }

    @Test
    void javaApiRemains() throws IOException {
        List<String> signatures = new ClassFileImporter()
                .withImportOption(location -> !location.contains("/test")).importPackagesOf(Workbench.class).stream()
                        .filter(type -> type.getPackageName().equals(Workbench.class.getPackageName()))
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(PinnedInterfaceTest::listPublicMembers)
                        .toList();

        checkPinned("java-api.txt", signatures);
    }

    @Test
    void csvColumnsKeepTheirIndexes() throws IOException {
        List<String> columns = new ArrayList<>();
        for (String command : List.of(
                "compare --format csv ../samples/Man.java",
                "bench --format csv --load src/test/released/bench-saved.json")) {
            String[] words = command.split(" ");
            String[] headings = CommandResult.of((Object[]) words)
                    .out()
                    .lines()
                    .findFirst()
                    .orElseThrow()
                    .split(",");
            for (int index = 0; index < headings.length; index++) {
                columns.add("%s %02d %s".formatted(words[0], index, headings[index]));
            }
        }

        checkPinned("csv-columns.txt", columns);
    }

    private static Stream<String> listPublicMembers(JavaClass type) {
        return type.getMembers().stream()
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .map(member -> type.getName() + " " + member.getName() + " " + member.getDescriptor());
    }

    private static void checkPinned(String fileName, List<String> actual) throws IOException {
        Path file = Path.of("src/test/pinned", fileName);
        List<String> pinned = Files.readAllLines(file);
        if (System.getProperty("pinned.update") != null) {
            Files.write(
                    file,
                    Stream.concat(pinned.stream(), actual.stream())
                            .distinct()
                            .sorted()
                            .toList());
        }
        assertThat(pinned.stream().filter(line -> !actual.contains(line)))
                .as("pinned names that are gone")
                .isEmpty();
        assertThat(Files.readAllLines(file))
                .as("%s; add new names with -Dpinned.update", file)
                .containsAll(actual);
    }
}
