package twinvm.workbench.program;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.InputException;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.files.InputLimits;

/** A jar. A multi-release jar supplies the classes for the host's release, whose library the guest runs. */
final class ArchiveEntry implements ClassPathEntry, Serializable {
    private static final long serialVersionUID = 1;

    private final String path;
    private final transient JarFile jar;
    private final transient Manifest manifest;

    /** Opened on first use, because only a VM verifies signatures. */
    private transient @Nullable JarFile verifyingJar;

    ArchiveEntry(Path file) {
        path = file.toString();
        try {
            jar = new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
        } catch (IOException | IllegalArgumentException e) {
            throw newMalformedException(path, e);
        }
        try {
            if (jar.size() > InputLimits.MAX_FILE_COUNT) {
                throw InputLimits.newFileCountException(file);
            }
            manifest = readManifest(file);
        } catch (IOException | RuntimeException e) {
            close();
            throw newMalformedException(path, e);
        }
    }

    /** {@code JarFile} would expand a manifest of any size as soon as it is asked for an entry, so this comes first. */
    private Manifest readManifest(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            ZipEntry entry = zip.getEntry(JarFile.MANIFEST_NAME);
            if (entry != null) {
                InputLimits.readBytes(
                        zip.getInputStream(entry), InputLimits.MAX_SOURCE_BYTES, path + "!/" + entry.getName());
            }
        }
        Manifest found = jar.getManifest();
        return found == null ? new Manifest() : found;
    }

    /** Whether it contains {@code classes.dex}, as the output of D8 and dx does. */
    boolean containsDex() {
        return jar.getEntry(DalvikFiles.FIRST_DEX) != null;
    }

    /** The manifest's {@code Main-Class}. */
    @Nullable
    String getMainClass() {
        String name = manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
        return name == null ? null : name.strip();
    }

    /** The space-separated values of one of the manifest's main attributes. */
    List<String> getManifestValues(String attribute) {
        String value = manifest.getMainAttributes().getValue(attribute);
        return value == null ? List.of() : List.of(value.strip().split(" +"));
    }

    /** The local files in the manifest's {@code Class-Path}, which are URLs relative to the jar. */
    List<Path> getManifestClassPath() {
        List<Path> files = new ArrayList<>();
        String value = manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
        StringTokenizer urls = new StringTokenizer(value == null ? "" : value);
        while (urls.hasMoreTokens()) {
            try {
                URI resolved = Path.of(path).toUri().resolve(urls.nextToken());
                if ("file".equalsIgnoreCase(resolved.getScheme())) {
                    files.add(Path.of(URI.create(resolved.toASCIIString())));
                }
            } catch (IllegalArgumentException e) {
                // As java does, ignore an element that is not a URL.
            }
        }
        return files;
    }

    /** The file of the class {@code name}, as messages name it. */
    String getLocation(String name) {
        return path + "!/" + name + ".class";
    }

    /** Whether {@code location} is that of this jar's class {@code name}. */
    boolean isLocationOf(String name, String location) {
        return location.startsWith(path) && location.equals(getLocation(name));
    }

    /** {@code name} is a class in this jar. The manifest's section for its package overrides the main attributes. */
    ClassOrigin getOrigin(String name) {
        Attributes section = manifest.getAttributes(name.substring(0, name.lastIndexOf('/') + 1));
        Attributes attributes =
                section != null && section.containsKey(Attributes.Name.SEALED) ? section : manifest.getMainAttributes();
        boolean isSealed = Boolean.parseBoolean(attributes.getValue(Attributes.Name.SEALED));
        // A signed jar has a manifest section for each signed file.
        return new ClassOrigin(
                isSealed ? path : null, manifest.getEntries().isEmpty() ? Set::of : () -> readCertificates(name));
    }

    /** {@code JarFile} verifies an entry while it is read, and knows its certificates only afterwards. */
    private synchronized Set<Certificate> readCertificates(String name) {
        try {
            if (verifyingJar == null) {
                verifyingJar = new JarFile(new File(path), true, ZipFile.OPEN_READ, Runtime.version());
            }
            JarEntry entry = verifyingJar.getJarEntry(name + ".class");
            try (InputStream in = verifyingJar.getInputStream(entry)) {
                InputLimits.readBytes(in, InputLimits.MAX_CLASS_BYTES, getLocation(name));
            }
            Certificate[] certificates = entry.getCertificates();
            return certificates == null ? Set.of() : Set.copyOf(List.of(certificates));
        } catch (IOException e) {
            throw newMalformedException(getLocation(name), e);
        }
    }

    @Override
    public @Nullable ClassBytes readClassBytes(String name) {
        try {
            JarEntry entry = jar.getJarEntry(name + ".class");
            if (entry == null) {
                return null;
            }
            String origin = getLocation(name);
            try (InputStream in = jar.getInputStream(entry)) {
                byte[] bytes = InputLimits.readBytes(in, InputLimits.MAX_CLASS_BYTES, origin);
                CRC32 checksum = new CRC32();
                checksum.update(bytes);
                if (checksum.getValue() != entry.getCrc()) {
                    throw new IOException("CRC-32 mismatch");
                }
                return new ClassBytes(origin, bytes);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw newMalformedException(getLocation(name), e);
        }
    }

    @Override
    public List<String> listClassNames() {
        List<JarEntry> classes;
        try {
            classes = jar.versionedStream()
                    .filter(entry -> ClassPath.isClassFileName(entry.getName()))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw newMalformedException(path, e);
        }
        if (classes.stream().mapToDouble(JarEntry::getSize).sum() > InputLimits.MAX_ARCHIVE_BYTES) {
            throw InputLimits.newSizeException(path, InputLimits.MAX_ARCHIVE_BYTES);
        }
        return classes.stream()
                .map(entry -> FilePaths.removeExtension(entry.getName()))
                .toList();
    }

    @Override
    public synchronized void close() {
        try {
            jar.close();
            if (verifyingJar != null) {
                verifyingJar.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputException newMalformedException(String origin, Exception cause) {
        if (cause instanceof InputException inputException) {
            return inputException;
        }
        String reason = cause.getMessage() == null ? "unexpected end of file" : cause.getMessage();
        return new InputException(origin + ": malformed jar: " + reason);
    }

    /** A child process deserializes the path and reopens the jar. */
    private Object readResolve() {
        return new ArchiveEntry(Path.of(path));
    }
}
