package twinvm.integration.linking;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import twinvm.integration.Guest;
import twinvm.runtime.classfile.ClassFile;
import twinvm.workbench.Configuration;

/**
 * Mutates random bytes of a class. A mutant that HotSpot runs must give the same result here. Any other must be
 * rejected, or run without corrupting the heap.
 */
class MutationTest {
    private static final int MUTANTS = Integer.getInteger("mutants", 600);
    private static final String REJECTED = "rejected";

    @TempDir
    Path directory;

    @Test
    void noMutantCorruptsTheHeapOrIsWronglyRejected() throws IOException {
        Guest guest = LinkingPrograms.open("Mutants")
                .withArguments(writeMutants(compileOriginalClass()).toString());
        List<String> host = guest.withFlags("-Xmx32m").runOnHost().out().lines().toList();
        assertThat(host)
                .hasSize(MUTANTS)
                .anyMatch(line -> line.startsWith(REJECTED))
                .anyMatch(line -> line.startsWith("returned"));

        for (Configuration configuration : Guest.listConfigurations()) {
            Guest.Result result =
                    guest.withFlags("-Xmx32m", "-XX:+VerifyAfterGC").run(configuration);
            List<String> actual = result.out().lines().toList();
            assertThat(actual).as(result.err()).hasSize(MUTANTS);
            List<String> differences = IntStream.range(0, MUTANTS)
                    .filter(i -> !normalizeOutcome(host.get(i)).equals(normalizeOutcome(actual.get(i))))
                    .mapToObj(i -> host.get(i) + " -> " + actual.get(i) + " in mutant " + i)
                    .toList();
            // HotSpot also rejects some harmless mutations, such as those of debug information.
            assertThat(differences)
                    .as(configuration.label())
                    .allMatch(difference -> difference.startsWith(REJECTED))
                    .hasSizeLessThan(MUTANTS / 50);
        }
    }

    private static String normalizeOutcome(String line) {
        return line.startsWith(REJECTED) ? REJECTED : line;
    }

    /** As a class file of Java 5, which HotSpot too verifies without stack maps. */
    private byte[] compileOriginalClass() throws IOException {
        String source = LinkingPrograms.DIRECTORY.resolve("Mutants.java").toString();
        ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-g", "-proc:none", "--release", "17", "-d", directory.toString(), source);
        ClassNode node = new ClassNode();
        new ClassReader(Files.readAllBytes(directory.resolve("Mutants$Victim.class")))
                .accept(node, ClassReader.SKIP_FRAMES);
        node.version = Opcodes.V1_5;
        node.nestHostClass = null;
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }

    private Path writeMutants(byte[] original) throws IOException {
        Path file = directory.resolve("mutants");
        Random random = new Random(Long.getLong("seed", 1));
        int members = new ClassReader(original).header;
        try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
            out.writeInt(MUTANTS);
            for (int written = 0; written < MUTANTS; ) {
                byte[] mutant = original.clone();
                int offset = random.nextInt(random.nextInt(5) == 0 ? 0 : members, mutant.length);
                mutant[offset] =
                        (byte) (random.nextBoolean() ? random.nextInt() : mutant[offset] + random.nextInt(-4, 5));
                if (!isUnpredictable(mutant)) {
                    out.writeInt(mutant.length);
                    out.write(mutant);
                    written++;
                }
            }
        }
        return file;
    }

    /** Whether it could loop for ever, or does something whose outcome the JVMS leaves to the VM. */
    private static boolean isUnpredictable(byte[] mutant) {
        ClassNode node = new ClassNode();
        try {
            new ClassFile(mutant, "a mutant");
            new ClassReader(mutant).accept(node, 0);
            return node.methods.stream().anyMatch(method -> hasBackEdge(method) || dependsOnTheVm(method));
        } catch (RuntimeException unreadable) {
            return false;
        }
    }

    private static boolean dependsOnTheVm(MethodNode method) {
        return method.maxLocals + method.maxStack > 10_000
                || Stream.of(method.instructions.toArray()).anyMatch(each -> each.getOpcode() == Opcodes.MONITORENTER);
    }

    private static boolean hasBackEdge(MethodNode method) {
        Set<AbstractInsnNode> visited = new HashSet<>();
        for (AbstractInsnNode instruction : method.instructions) {
            visited.add(instruction);
            if ((instruction instanceof JumpInsnNode jump && visited.contains(jump.label))
                    || (instruction instanceof TableSwitchInsnNode table
                            && (visited.contains(table.dflt) || !Collections.disjoint(visited, table.labels)))) {
                return true;
            }
        }
        return method.tryCatchBlocks.stream()
                .anyMatch(block -> method.instructions.indexOf(block.handler) < method.instructions.indexOf(block.end));
    }
}
