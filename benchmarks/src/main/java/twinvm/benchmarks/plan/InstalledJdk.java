package twinvm.benchmarks.plan;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import twinvm.workbench.InputException;
import twinvm.workbench.host.HostJava;

/**
 * An installed JDK, whose own VMs serve as peers.
 *
 * @param version as in its {@code release} file, such as {@code 25.0.3}
 */
public record InstalledJdk(File home, String version) implements Serializable {
    /** A peer runs the benchmark harness, whose class files are of this release. */
    private static final int MIN_RELEASE = 25;

    /** The JDK that twinvm is running on. */
    public static InstalledJdk ofCurrentProcess() {
        String version = System.getProperty("java.version");
        return new InstalledJdk(new File(System.getProperty("java.home")), version);
    }

    /** The JDK whose home directory, as in {@code JAVA_HOME}, is {@code home}. */
    public static InstalledJdk fromHome(Path home) {
        Properties release = new Properties();
        File realHome;
        try (InputStream in = Files.newInputStream(home.resolve("release"))) {
            release.load(in);
            realHome = home.toRealPath().toFile();
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException(home + " is not the home directory of a JDK: it has no readable 'release' file");
        }
        String version = release.getProperty("JAVA_VERSION", "unknown").replace("\"", "");
        if (!version.matches("\\d{1,3}(\\D.*)?") || Integer.parseInt(version.split("\\D")[0]) < MIN_RELEASE) {
            throw new InputException(
                    home + " is Java " + version + "; a peer must be Java " + MIN_RELEASE + " or later");
        }
        return new InstalledJdk(realHome, version);
    }

    /** Its {@code java} command. */
    public String getLauncher() {
        return HostJava.getLauncher(home.toPath());
    }

    /** Debian packages Zero as an extra VM of the usual JDK. */
    boolean hasZero() {
        return new File(home, "lib/zero").isDirectory();
    }
}
