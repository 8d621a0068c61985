package twinvm.workbench.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AotCacheBuilderTest {
    private Path directory;
    private Path jar;
    private Path cache;

    static final class Training {
        public static void main(String[] args) {}
    }

    @BeforeEach
    void createJar(@TempDir Path temporaryDirectory) throws IOException {
        directory = Files.createDirectory(temporaryDirectory.resolve("with spaces"));
        jar = directory.resolve("training.jar");
        cache = directory.resolve("host.aot");
        String classFile = Training.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                InputStream in = ClassLoader.getSystemResourceAsStream(classFile)) {
            out.putNextEntry(new JarEntry(classFile));
            in.transferTo(out);
        }
    }

    @Test
    void truncatedCacheIsReplacedAndAValidOneKept() throws IOException {
        Path interruptedBuild = Files.createDirectory(directory.resolve("aot-training-1"));
        AotCacheBuilder builder = createBuilder(Training.class.getName());
        builder.build(true);
        assertThat(interruptedBuild).doesNotExist();
        Object fileKey = Files.getAttribute(cache, "fileKey");

        builder.build(true);
        assertThat(Files.getAttribute(cache, "fileKey")).isEqualTo(fileKey);

        FileTime modificationTime = Files.getLastModifiedTime(cache);
        long truncatedSize = Files.size(cache) / 2;
        try (FileChannel content = FileChannel.open(cache, StandardOpenOption.WRITE)) {
            content.truncate(truncatedSize);
        }
        Files.setLastModifiedTime(cache, modificationTime);
        builder.build(true);
        assertThat(Files.size(cache)).isGreaterThan(truncatedSize);
    }

    @Test
    void failedBuildIsLoggedAndNotRepeatedAtOnce() throws IOException {
        AotCacheBuilder builder = new AotCacheBuilder(cache, jar, "Training", List.of("-XX:+UnknownFlag"));
        assertThat(builder.isDue()).isTrue();

        assertThatIOException().isThrownBy(() -> builder.build(true)).withMessageContaining("host.aot.log");

        assertThat(cache).doesNotExist();
        assertThat(directory.resolve("host.aot.log")).content().contains("UnknownFlag");
        assertThat(builder.isDue()).isFalse();
    }

    @Test
    void builderDoesNothingWhileAnotherProcessHoldsTheLock() throws Exception {
        try (FileChannel lock =
                FileChannel.open(directory.resolve("aot-lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            List<String> arguments = List.of(cache.toString(), "Training");

            assertThat(HostJava.newForkBuilder(List.of(), AotCacheBuilder.class, arguments)
                            .start()
                            .waitFor())
                    .isZero();
        }
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("training.jar", "aot-lock");
    }

    private AotCacheBuilder createBuilder(String trainingClass) {
        return new AotCacheBuilder(cache, jar, trainingClass, List.of("-XX:+UseSerialGC"));
    }
}
