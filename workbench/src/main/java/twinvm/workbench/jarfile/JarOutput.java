package twinvm.workbench.jarfile;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.tree.ClassNode;
import twinvm.translator.ClassLookup;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.InputException;
import twinvm.workbench.dexfile.LibraryClasses;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.files.InputLimits;
import twinvm.workbench.files.OutputFile;
import twinvm.workbench.program.ClassBytes;
import twinvm.workbench.program.ProgramCode;

/** The optimized classes of a list of inputs, with their resources. */
public final class JarOutput {
    /** Changing the class files invalidates these. */
    private static final String SIGNATURE_ENTRIES = "(?i)META-INF/[^/]*\\.(SF|RSA|DSA|EC)";

    private final Map<String, byte[]> entries = new LinkedHashMap<>();
    private final Map<String, ClassBytes> classes = new LinkedHashMap<>();
    private final List<Path> inputFiles = new ArrayList<>();

    /** Of two entries with the same name the first takes precedence, as on a class path. */
    public JarOutput(List<ProgramCode> inputs, TranslatorOptions options) {
        for (ProgramCode input : inputs) {
            inputFiles.addAll(input.listInputFiles());
            try {
                readInput(input);
            } catch (IOException e) {
                throw new InputException(Path.of(input.name()), e);
            }
        }
        ClassLookup platform = LibraryClasses.openPlatform();
        ClassLookup classPath = LibraryClasses.openClassPath(inputs);
        ClassOptimizer optimizer = new ClassOptimizer(options.withKeepAlive(true), name -> {
            ClassNode node = platform.findClass(name);
            return node != null ? node : classPath.findClass(name);
        });
        classes.forEach((name, file) -> entries.put(name, optimizer.optimizeClass(file)));
    }

    private void readInput(ProgramCode input) throws IOException {
        Path path = Path.of(input.name());
        if (FilePaths.getExtension(path).equals(".jar")) {
            readJar(path);
        } else if (Files.isDirectory(path)) {
            readResources(path);
        }
        List<String> names = input.inputClasses().listClassNames();
        if (names.isEmpty()) {
            throw new InputException(input.name() + " contains no classes");
        }
        for (String name : names) {
            ClassBytes file = input.inputClasses().readClassBytes(name);
            if (file == null) {
                throw new InputException(input.name() + " is Dalvik code already");
            }
            String entryName = file.parseDefinition().getNode().name + ".class";
            // The base version of a multi-release jar's class stays as it is, and so do the later versions.
            byte[] existing = entries.putIfAbsent(entryName, file.bytes());
            if (existing == null || Arrays.equals(existing, file.bytes())) {
                classes.putIfAbsent(entryName, file);
            }
        }
        if (input.declaredMain() != null && !entries.containsKey(JarFile.MANIFEST_NAME)) {
            Manifest manifest = new Manifest();
            manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
            manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, input.declaredMain());
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            manifest.write(bytes);
            entries.put(JarFile.MANIFEST_NAME, bytes.toByteArray());
        }
    }

    private void readJar(Path file) throws IOException {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            long remainingBytes = InputLimits.MAX_ARCHIVE_BYTES;
            for (ZipEntry entry : Collections.list(jar.entries())) {
                byte[] bytes =
                        jar.getInputStream(entry).readNBytes(Math.clamp(remainingBytes + 1, 0, Integer.MAX_VALUE));
                remainingBytes -= bytes.length;
                if (remainingBytes < 0) {
                    throw InputLimits.newSizeException(file.toString(), InputLimits.MAX_ARCHIVE_BYTES);
                }
                if (!entry.getName().matches(SIGNATURE_ENTRIES)) {
                    entries.putIfAbsent(entry.getName(), bytes);
                }
            }
        }
    }

    private void readResources(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String name = directory.relativize(file).toString().replace(File.separatorChar, '/');
                if (!name.matches(SIGNATURE_ENTRIES)) {
                    entries.putIfAbsent(name, Files.readAllBytes(file));
                }
            }
        }
    }

    public int getClassCount() {
        return classes.size();
    }

    /** The same input gives the same bytes. The manifest comes first, where {@code JarInputStream} expects it. */
    public void writeJar(Path path) {
        List<String> names = new ArrayList<>(entries.keySet());
        names.sort(Comparator.comparing(name -> !name.equals(JarFile.MANIFEST_NAME)));
        new OutputFile(path, inputFiles).write(out -> {
            ZipOutputStream archive = new ZipOutputStream(out);
            for (String name : names) {
                ZipEntry entry = new ZipEntry(name);
                entry.setTimeLocal(LocalDateTime.of(1980, 2, 1, 0, 0));
                archive.putNextEntry(entry);
                archive.write(requireNonNull(entries.get(name)));
            }
            archive.finish();
        });
    }
}
