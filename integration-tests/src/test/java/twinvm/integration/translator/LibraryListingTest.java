package twinvm.integration.translator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;
import twinvm.integration.MachineMatrix;
import twinvm.runtime.classes.JdkClasses;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.ListedCode;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.run.GuestFlags;

/**
 * {@code java.base} translates and verifies for each machine of the {@link MachineMatrix}. One class in 200 is tried;
 * {@code -Dlibrary.every=1} tries all.
 */
class LibraryListingTest {
    static List<Configuration> listConfigurations() {
        return MachineMatrix.selectSettings(0, 4).stream()
                .map(setting -> setting.configuration().with(Dispatch.SWITCH))
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("listConfigurations")
    void translatesAndVerifies(Configuration configuration) throws IOException {
        MachineDefinition machine = Machines.get(configuration);
        TranslatorOptions options =
                new GuestFlags(List.of("-XX:+VerifyTranslation")).createTranslatorOptions(configuration);
        JdkClasses jdk = new JdkClasses();
        int methodCount = 0;
        for (String name : listClassNames()) {
            ClassDefinition owner = jdk.findClass(name);
            for (MethodNode method : owner.getNode().methods) {
                if ((method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
                    ListedCode code = machine.listCode(
                            owner, method, options, other -> other.equals(name) ? owner.getNode() : null);
                    assertThat(code.codeBytes()).isPositive();
                    methodCount++;
                }
            }
        }
        System.out.printf("java.base for %s: %d methods%n", configuration.label(), methodCount);
        assertThat(methodCount).isGreaterThan(100);
    }

    private static List<String> listClassNames() throws IOException {
        Path root = Path.of(URI.create("jrt:/java.base"));
        int every = Integer.getInteger("library.every", 200);
        try (Stream<Path> files = Files.walk(root)) {
            return files.map(file -> root.relativize(file).toString())
                    .filter(name -> name.endsWith(".class") && name.contains("/") && name.hashCode() % every == 0)
                    .map(name -> name.substring(0, name.length() - ".class".length()))
                    .toList();
        }
    }
}
