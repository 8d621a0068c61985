package twinvm.runtime.cache;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.security.CodeSource;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Identifies the running builds of twinvm and of the JDK, by the paths, sizes and modification times of their files. */
final class BuildIdentity {
    private BuildIdentity() {}

    /** Null if twinvm is not on the class path, since the files of another class loader cannot be listed. */
    static byte @Nullable [] compute() {
        CacheKey identity = new CacheKey("build").add(System.getProperty("java.vm.version"));
        addFiles(new File(System.getProperty("java.home"), "lib/modules"), identity);
        File codeLocation = findCodeLocation();
        boolean isOnClassPath = false;
        for (String element : System.getProperty("java.class.path", "").split(File.pathSeparator)) {
            File file = toCanonicalFile(new File(element));
            isOnClassPath |= file.equals(codeLocation);
            addFiles(file.isDirectory() ? new File(file, "twinvm") : file, identity);
        }
        return isOnClassPath ? identity.toBytes() : null;
    }

    private static File toCanonicalFile(File file) {
        try {
            return file.getCanonicalFile();
        } catch (IOException e) {
            return file;
        }
    }

    private static @Nullable File findCodeLocation() {
        CodeSource source = BuildIdentity.class.getProtectionDomain().getCodeSource();
        try {
            return source == null ? null : new File(source.getLocation().toURI());
        } catch (URISyntaxException | IllegalArgumentException e) {
            return null;
        }
    }

    private static void addFiles(File file, CacheKey identity) {
        File[] children = file.listFiles();
        if (children == null) {
            identity.add(file.getPath()).add(file.length()).add(file.lastModified());
            return;
        }
        Arrays.sort(children);
        for (File child : children) {
            addFiles(child, identity);
        }
    }
}
