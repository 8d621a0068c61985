package twinvm.integration.linking;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import twinvm.integration.Guest;
import twinvm.workbench.Program;

/** Opens the guest programs of these tests. */
final class LinkingPrograms {
    static final Path DIRECTORY = Path.of("src/test/linking");

    private LinkingPrograms() {}

    /** Its class path has the jars that hold {@code libraries}. */
    static Guest open(String name, Class<?>... libraries) {
        String classPath =
                Stream.of(libraries).map(LinkingPrograms::findJar).collect(Collectors.joining(File.pathSeparator));
        return Guest.of(Program.opener().classPath(classPath).open(DIRECTORY.resolve(name + ".java")));
    }

    static String findJar(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
