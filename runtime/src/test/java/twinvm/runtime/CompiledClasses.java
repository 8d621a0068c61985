package twinvm.runtime;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists the main classes of this module. */
public final class CompiledClasses {
    private CompiledClasses() {}

    /** Returns the internal names of the classes under {@code packagePath}, such as {@code twinvm/guest}. */
    public static List<String> list(String packagePath) throws IOException, URISyntaxException {
        Path root = Path.of(
                Vm.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (Stream<Path> files = Files.walk(root.resolve(packagePath))) {
            return files.map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
                    .filter(name -> name.endsWith(".class") && !name.endsWith("package-info.class"))
                    .map(name -> name.substring(0, name.length() - ".class".length()))
                    .toList();
        }
    }
}
