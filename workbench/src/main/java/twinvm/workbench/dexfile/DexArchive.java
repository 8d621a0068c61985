package twinvm.workbench.dexfile;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.InputException;
import twinvm.workbench.files.InputLimits;
import twinvm.workbench.program.DalvikFiles;

/** Writes a program in Android's layout: a zip of its dex files and its resources. */
final class DexArchive {
    /** Dex files replace the class files, which invalidates the jar's signatures. */
    private static final String EXCLUDED_ENTRIES =
            "(?i).*\\.class|classes\\d*\\.dex|META-INF/(MANIFEST\\.MF|[^/]*\\.(SF|RSA|DSA|EC))";

    private final ZipOutputStream archive;
    private final Set<String> entryNames = new HashSet<>();

    private DexArchive(OutputStream out) {
        archive = new ZipOutputStream(out);
    }

    static void write(OutputStream out, List<byte[]> dexFiles, List<Path> jars, @Nullable String mainClass)
            throws IOException {
        DexArchive writer = new DexArchive(out);
        if (mainClass != null) {
            Manifest manifest = new Manifest();
            manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
            manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass);
            writer.beginEntry(JarFile.MANIFEST_NAME);
            manifest.write(writer.archive);
        }
        for (int i = 0; i < dexFiles.size(); i++) {
            writer.beginEntry(DalvikFiles.formatMultidexName(DalvikFiles.FIRST_DEX, i + 1));
            writer.archive.write(dexFiles.get(i));
        }
        for (Path jar : jars) {
            writer.copyResources(jar);
        }
        writer.archive.finish();
    }

    /** Of two entries with the same name the first takes precedence, as on a class path. */
    private void copyResources(Path file) {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            long remainingBytes = InputLimits.MAX_ARCHIVE_BYTES;
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory()
                        && !entry.getName().matches(EXCLUDED_ENTRIES)
                        && !entryNames.contains(entry.getName())) {
                    beginEntry(entry.getName());
                    remainingBytes -= ByteStreams.limit(jar.getInputStream(entry), remainingBytes + 1)
                            .transferTo(archive);
                }
                if (remainingBytes < 0) {
                    throw InputLimits.newSizeException(file.toString(), InputLimits.MAX_ARCHIVE_BYTES);
                }
            }
        } catch (IOException e) {
            throw new InputException(file, e);
        }
    }

    private void beginEntry(String name) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(1980, 2, 1, 0, 0)); // so that the same input gives the same bytes
        archive.putNextEntry(entry);
        entryNames.add(name);
    }
}
