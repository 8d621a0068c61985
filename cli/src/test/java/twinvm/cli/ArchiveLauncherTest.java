package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@code bin/twinvm} with a {@code java} that prints its arguments. Every path has a space in it. */
@EnabledOnOs(OS.LINUX)
class ArchiveLauncherTest {
    private static final String NAME_PREFIX = "-Dtwinvm.aot.name=";
    private static final FileTime JAR_TIME = FileTime.fromMillis(1_000_000);

    private Path home;

    @BeforeEach
    void createInstallation(@TempDir Path directory) throws IOException {
        home = directory.resolve("home directory");
        writeFile("bin/twinvm", Files.readString(Path.of("src/dist/bin/twinvm")));
        writeFile("lib/host.options", "# A comment\n\n-XX:+First\n-XX:Second=2\n-XX:CompileCommand=inline,*::*\n");
        writeFile("lib/tiers.options", "# A comment\n-XX:+Tier\n");
        writeFile("lib/twinvm.jar", "jar");
        writeFile("jdk/bin/java", "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
    }

    @Test
    void defaultsAndArgumentsArriveVerbatim() throws IOException {
        assertThat(launch(Map.of()))
                .startsWith("-XX:+UseSerialGC", "-XX:+First", "-XX:Second=2", "-XX:CompileCommand=inline,*::*")
                .endsWith("-jar", home + "/bin/../lib/twinvm.jar", "run", "two words", "*");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TWINVM_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"})
    void userOptionsReplaceDefaults(String variable) throws IOException {
        assertThat(launch(Map.of(variable, "-XX:+UseG1GC -XX:Second=3")))
                .contains("-XX:+First")
                .doesNotContain("-XX:+UseSerialGC", "-XX:Second=2");
        assertThat(launch(Map.of(variable, "-javaagent:agent.jar"))).noneMatch(word -> word.startsWith(NAME_PREFIX));
    }

    @Test
    void baselineTierIsOmittedIfTheHostMayHaveToPrint() throws IOException {
        String tierOptions = "-XX:+Tier";
        assertThat(launch(Map.of())).contains(tierOptions);
        assertThat(launch(Map.of("TWINVM_OPTS", "-Dkey=value -Xmx2g"))).contains(tierOptions);
        assertThat(launch(Map.of("TWINVM_OPTS", "-XX:+PrintCompilation"))).doesNotContain(tierOptions);

        writeFile("jdk/bin/java", "#!/bin/sh\nprintf '%s\\n' \"$@\"\nexit 1\n");
        assertThat(launch(Map.of("TWINVM_OPTS", "-Xmx1k"))).contains("-Xmx1k").doesNotContain(tierOptions);
    }

    @Test
    void cacheIsKeyedOnJdkJarAndFlags() throws IOException {
        String name = getCacheName(Map.of());
        assertThat(getCacheName(Map.of("TWINVM_OPTS", "-Dkey=value"))).isEqualTo(name);
        assertThat(getCacheName(Map.of("TWINVM_OPTS", "-Xmx40g"))).isNotEqualTo(name);

        for (String file : List.of("jdk/bin/java", "lib/twinvm.jar", "lib/host.options")) {
            Files.setLastModifiedTime(home.resolve(file), FileTime.fromMillis(0));
            String changedName = getCacheName(Map.of());
            assertThat(changedName).isNotEqualTo(name);
            name = changedName;
        }
    }

    @Test
    void cacheIsFoundWhereTheEnvironmentSays() throws IOException {
        String name = getCacheName(Map.of());
        assertThat(findCache(Map.of())).isEmpty();
        Path defaultCache = writeFile(".cache/twinvm/" + name, "cache");
        Path movedCache = writeFile("moved/twinvm/" + name, "cache");

        assertThat(findCache(Map.of())).containsExactly(defaultCache);
        assertThat(findCache(Map.of("XDG_CACHE_HOME", home + "/moved"))).containsExactly(movedCache);
        assertThat(findCache(Map.of("XDG_CACHE_HOME", "/none", "TWINVM_CACHE_HOME", home + "/moved")))
                .containsExactly(movedCache);
        assertThat(findCache(Map.of("TWINVM_CACHE_HOME", "off"))).isEmpty();

        Path installedCache = writeFile("lib/aot/" + name, "cache");
        assertThat(findCache(Map.of())).containsExactly(defaultCache);
        assertThat(findCache(Map.of("XDG_CACHE_HOME", "/none"))).containsExactly(installedCache);
    }

    @Test
    void overwrittenCacheIsNotUsed() throws IOException {
        String name = getCacheName(Map.of());
        Path installedCache = writeFile("lib/aot/" + name, "cache");

        Files.writeString(writeFile(".cache/twinvm/" + name, "cache"), "corrupt");
        assertThat(findCache(Map.of())).containsExactly(installedCache);

        Files.writeString(installedCache, "corrupt");
        assertThat(findCache(Map.of())).isEmpty();
    }

    private String getCacheName(Map<String, String> environment) throws IOException {
        return selectValues(launch(environment), NAME_PREFIX).getFirst();
    }

    private List<Path> findCache(Map<String, String> environment) throws IOException {
        return selectValues(launch(environment), "-XX:AOTCache=").stream()
                .map(file -> Path.of(file).normalize())
                .toList();
    }

    private static List<String> selectValues(List<String> arguments, String prefix) {
        return arguments.stream()
                .filter(argument -> argument.startsWith(prefix))
                .map(argument -> argument.substring(prefix.length()))
                .toList();
    }

    private List<String> launch(Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("sh", home + "/bin/twinvm", "run", "two words", "*");
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().putAll(Map.of("HOME", home.toString(), "JAVA_HOME", home + "/jdk"));
        builder.environment().putAll(environment);
        return builder.redirectErrorStream(true).start().inputReader().readAllLines();
    }

    private Path writeFile(String name, String text) throws IOException {
        Path file = home.resolve(name);
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
        return Files.setLastModifiedTime(file, JAR_TIME);
    }
}
