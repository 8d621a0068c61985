package twinvm.integration.dex;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jf.dexlib2.iface.MethodImplementation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import twinvm.regvm.dalvik.input.DexImage;
import twinvm.translator.ClassLookup;
import twinvm.translator.desugar.ApiLevel;
import twinvm.translator.desugar.ProgramClasses;
import twinvm.translator.desugar.UnsupportedFeatureException;
import twinvm.translator.dexfile.CodeChecker;
import twinvm.translator.dexfile.DexFiles;
import twinvm.workbench.Configuration;
import twinvm.workbench.Optimisation;
import twinvm.workbench.dexfile.LibraryClasses;
import twinvm.workbench.dexfile.VerifierRepairs;
import twinvm.workbench.machines.ApiAdapters;

/**
 * {@code java.base} translates to dex at every level, and ART's rules find no failure in the files, not even one that is
 * deferred to run time. One nest in 40 is tried; {@code -Dlibrary.every=1} tries all. {@code -Dlibrary.module} names
 * another module, and {@code -Dlibrary.jars} a comma-separated list of jars instead.
 */
class LibraryTranslationTest {
    private static final int FAILURES_SHOWN = 20;
    private static final ClassLookup PLATFORM = LibraryClasses.openPlatform();

    @ParameterizedTest
    @EnumSource
    void translatesAndVerifies(Optimisation level) throws IOException {
        String jars = System.getProperty("library.jars");
        if (jars == null) {
            String module = System.getProperty("library.module", "java.base");
            checkLibrary(module, Path.of(URI.create("jrt:/" + module)), level);
            return;
        }
        for (String jar : jars.split(",")) {
            try (FileSystem archive = FileSystems.newFileSystem(Path.of(jar))) {
                checkLibrary(jar, archive.getPath("/"), level);
            }
        }
    }

    private static void checkLibrary(String name, Path root, Optimisation level) throws IOException {
        Queue<String> failures = new ConcurrentLinkedQueue<>();
        Queue<String> extendedMethods = new ConcurrentLinkedQueue<>();
        CodeChecker checker = (method, code, classes) -> {
            try {
                MethodImplementation repaired = VerifierRepairs.repairCode(method, code, classes);
                if (countInstructions(repaired) > countInstructions(code)) {
                    extendedMethods.add(method.toString());
                }
                return repaired;
            } catch (UnsupportedFeatureException e) {
                failures.add(e.getMessage());
                return code;
            }
        };
        List<byte[]> files = DexFiles.translate(
                new ProgramClasses(readSample(root), _ -> null, PLATFORM),
                ApiAdapters.toTranslatorOptions(Configuration.register(level)).withVerify(true),
                ApiLevel.DEFAULT,
                checker);
        DexVerification result = DexVerification.verifyFiles(
                files.stream().map(bytes -> new DexImage(name, bytes)).toList());
        failures.addAll(result.failures());

        System.out.printf(
                "%s at %s: %d methods, %d failures, conversions in %s%n",
                name, level, result.methodCount(), failures.size(), extendedMethods);
        assertThat(failures.stream().limit(FAILURES_SHOWN)).isEmpty();
        assertThat(result.methodCount()).isGreaterThan(100);
        assertThat(extendedMethods.size()).isLessThanOrEqualTo(1 + result.methodCount() / 1000);
    }

    private static long countInstructions(MethodImplementation code) {
        return code.getInstructions().spliterator().getExactSizeIfKnown();
    }

    private static List<ClassNode> readSample(Path root) throws IOException {
        int every = Integer.getInteger("library.every", 40);
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.toString().matches("(?!.*(META-INF|module-info)).*\\.class"))
                    .filter(file -> file.toString().split("\\$|\\.class")[0].hashCode() % every == 0)
                    .map(LibraryTranslationTest::readClass)
                    .toList();
        }
    }

    private static ClassNode readClass(Path file) {
        try {
            ClassNode node = new ClassNode();
            new ClassReader(Files.readAllBytes(file)).accept(node, ClassReader.SKIP_FRAMES);
            return node;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
