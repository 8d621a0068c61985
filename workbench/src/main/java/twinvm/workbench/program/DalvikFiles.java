package twinvm.workbench.program;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.regvm.dalvik.input.DexClasses;
import twinvm.regvm.dalvik.input.DexImage;
import twinvm.regvm.dalvik.input.SmaliAssembler;
import twinvm.workbench.InputException;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.files.InputLimits;

/** Reads each kind of file that holds Dalvik code. */
public final class DalvikFiles {
    /** The name of an Android program's first dex file. */
    public static final String FIRST_DEX = "classes.dex";

    private DalvikFiles() {}

    /** The name of one of a program's dex files: {@code classes.dex}, then {@code classes2.dex} and so on. */
    public static String formatMultidexName(String first, int number) {
        String stem = FilePaths.removeExtension(first);
        return number == 1 ? first : stem + number + first.substring(stem.length());
    }

    /**
     * The file of the class {@code className} in the package tree {@code directory}. Its name is in UTF-8 under every
     * locale, which a path can express only by way of a URI. Null if the file system does not allow the name.
     */
    public static @Nullable Path resolveSmaliFile(Path directory, String className) {
        String escaped = URLEncoder.encode(className + ".smali", StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        try {
            Path fromRoot =
                    Path.of(URI.create(directory.toAbsolutePath().getRoot().toUri() + escaped));
            return directory.resolve(fromRoot.subpath(0, fromRoot.getNameCount()));
        } catch (IllegalArgumentException _) {
            return null;
        }
    }

    /** The same, but null too if the file does not exist. */
    static @Nullable Path findSmaliFile(Path directory, String className) {
        Path file = resolveSmaliFile(directory, className);
        return file != null && Files.isRegularFile(file) ? file : null;
    }

    /** Reads a dex file, an archive of dex files, or a smali file in {@code encoding} with those that it references. */
    public static List<DexImage> readImages(Path file, Charset encoding) {
        return switch (FilePaths.getExtension(file)) {
            case ".dex" -> readDex(file);
            case ".smali" -> DalvikEntry.readChecked(() -> assembleWithDependencies(file, encoding));
            default -> readArchive(file);
        };
    }

    /** Assembles each file on its own. */
    static List<DexImage> assemble(List<Path> files, Charset encoding) {
        return files.parallelStream().map(file -> assemble(file, encoding)).toList();
    }

    private static DexImage assemble(Path file, Charset encoding) {
        return DalvikEntry.readChecked(() -> SmaliAssembler.assemble(file.toString(), SourceText.read(file, encoding)));
    }

    /**
     * Reads a multidex sequence. Successors follow {@code classes.dex}, as on Android, and any file that is over half
     * full.
     */
    private static List<DexImage> readDex(Path first) {
        List<DexImage> images = new ArrayList<>();
        boolean isMultidexName = FilePaths.getFileName(first).equals(FIRST_DEX);
        for (Path file = first; ; ) {
            DexImage image = new DexImage(file.toString(), InputLimits.readBytes(file, InputLimits.MAX_DEX_BYTES));
            images.add(image);
            file = first.resolveSibling(formatMultidexName(FilePaths.getFileName(first), images.size() + 1));
            if (!Files.isRegularFile(file) || !(isMultidexName || DalvikEntry.readChecked(image::isOverHalfFull))) {
                return images;
            }
        }
    }

    /** Reads the dex files of an apk, jar or zip. */
    public static List<DexImage> readArchive(Path file) {
        List<DexImage> images = new ArrayList<>();
        long total = 0;
        try (ZipFile archive = new ZipFile(file.toFile())) {
            for (ZipEntry entry = archive.getEntry(FIRST_DEX);
                    entry != null;
                    entry = archive.getEntry(formatMultidexName(FIRST_DEX, images.size() + 1))) {
                String origin = file + "!/" + entry.getName();
                try (InputStream in = archive.getInputStream(entry)) {
                    byte[] bytes = InputLimits.readBytes(in, InputLimits.MAX_DEX_BYTES, origin);
                    images.add(new DexImage(origin, bytes));
                    total += bytes.length;
                }
                if (total > InputLimits.MAX_ARCHIVE_DEX_BYTES) {
                    throw InputLimits.newSizeException(file.toString(), InputLimits.MAX_ARCHIVE_DEX_BYTES);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            String reason = e.getMessage() == null ? "unexpected end of file" : e.getMessage();
            throw new InputException(file + ": malformed archive: " + reason);
        }
        if (images.isEmpty()) {
            throw new InputException(file + " contains no " + FIRST_DEX);
        }
        return images;
    }

    /** A referenced class is searched for in the package tree of {@code first}, and then in its directory. */
    private static List<DexImage> assembleWithDependencies(Path first, Charset encoding) {
        List<DexImage> images = new ArrayList<>(List.of(assemble(first, encoding)));
        String firstClassName = new DexClasses(images).getNames().getFirst();
        Path directory = FilePaths.getParent(first);
        Path root = FilePaths.findPackageRoot(
                directory, firstClassName.substring(0, Math.max(0, firstClassName.lastIndexOf('/'))));
        Set<String> referencedNames = new HashSet<>(Set.of(firstClassName));
        Set<Path> files = new HashSet<>(Set.of(first.toAbsolutePath().normalize()));
        for (int next = 0; next < images.size(); next++) {
            for (String type : images.get(next).readTypes()) {
                String element = type.substring(type.lastIndexOf('[') + 1);
                String name = DexDescriptors.toInternalName(element);
                if (!DexDescriptors.isReference(element) || name.startsWith("java/") || !referencedNames.add(name)) {
                    continue;
                }
                Path file = findSmaliFile(root == null ? directory : root, name);
                if (file == null) {
                    file = findSmaliFile(directory, name.substring(name.lastIndexOf('/') + 1));
                }
                if (file != null && files.add(file.toAbsolutePath().normalize())) {
                    images.add(assemble(file.normalize(), encoding));
                }
            }
        }
        return images;
    }
}
