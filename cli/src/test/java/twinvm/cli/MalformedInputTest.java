package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.workbench.Program;
import twinvm.workbench.program.ClassBytes;
import twinvm.workbench.program.OpenProgram;

/** Seeded mutations of a sample. {@code -Dmutations=N} tries more of them, and {@code -Dmutations.seed=N} others. */
class MalformedInputTest {
    private static final int MUTATIONS = Integer.getInteger("mutations", 60);
    private static final List<List<String>> COMMANDS = List.of(
            List.of("run", "--timeout", "2", "--vm", "stack"),
            List.of("run", "--timeout", "2", "--vm", "register"),
            List.of("show"));

    private static Map<String, ClassBytes> classes;

    private final Random random = new Random(Long.getLong("mutations.seed", 1));

    @TempDir
    Path directory;

    @BeforeAll
    static void compileSample() {
        try (Program program = Program.open(Path.of("../samples/Animals.java"))) {
            classes = new TreeMap<>(OpenProgram.of(program).getClassPath().getClassesInMemory());
        }
    }

    @Test
    void truncatedClassIsRejected() throws IOException {
        for (String name : classes.keySet()) {
            byte[] original = classes.get(name).bytes();
            writeClasses(name, Arrays.copyOf(original, random.nextInt(original.length)));

            CommandResult result = CommandResult.of("run", directory.resolve("Animals.class"));

            assertThat(result.status()).as("%s", result).isEqualTo(Twinvm.USAGE_ERROR);
            assertThat(result.err()).contains(name + ".class").doesNotContain("\tat twinvm.");
        }
    }

    @Test
    void corruptClassNeverCrashesTheHost() throws IOException {
        List<String> names = List.copyOf(classes.keySet());
        for (int i = 0; i < MUTATIONS; i++) {
            String name = i % 2 == 0 ? "Animals" : names.get(random.nextInt(names.size()));
            writeClasses(name, corruptBytes(classes.get(name).bytes()));
            checkMutation(i, directory.resolve("Animals.class"));
        }
    }

    @Test
    void corruptJarNeverCrashesTheHost() throws IOException {
        byte[] original = createJar();
        for (int i = 0; i < MUTATIONS; i++) {
            byte[] mutated =
                    i % 4 == 0 ? Arrays.copyOf(original, random.nextInt(original.length)) : corruptBytes(original);
            checkMutation(i, Files.write(directory.resolve("animals.jar"), mutated));
        }
    }

    /** A mutation may be harmless, or make a valid program that fails as a guest. Otherwise it is rejected by name. */
    private void checkMutation(int mutation, Path file) {
        List<String> command = COMMANDS.get(mutation % COMMANDS.size());
        CommandResult result = CommandResult.of(
                Stream.concat(command.stream(), Stream.of(file)).toArray());

        String context = "mutation " + mutation + " under " + command + ": " + result;
        assertThat(result.status()).as("%s", context).isIn(0, 1, Twinvm.USAGE_ERROR, 124);
        assertThat(result.err()).as("%s", context).doesNotContain("\tat twinvm.");
        if (result.status() == Twinvm.USAGE_ERROR) {
            assertThat(result.err()).as("%s", context).contains(directory.toString());
        }
    }

    private byte[] corruptBytes(byte[] original) {
        byte[] bytes = original.clone();
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            int index = random.nextInt(bytes.length);
            bytes[index] =
                    (byte) (random.nextBoolean() ? random.nextInt() : bytes[index] ^ (1 << random.nextInt(Byte.SIZE)));
        }
        return bytes;
    }

    private void writeClasses(String mutatedName, byte[] mutated) throws IOException {
        for (String name : classes.keySet()) {
            Files.write(
                    directory.resolve(name + ".class"),
                    name.equals(mutatedName) ? mutated : classes.get(name).bytes());
        }
    }

    private static byte[] createJar() throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put("META-INF/MANIFEST.MF", "Main-Class: Animals\n".getBytes(StandardCharsets.UTF_8));
        classes.forEach((name, type) -> files.put(name + ".class", type.bytes()));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTime(0);
                jar.putNextEntry(entry);
                jar.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
