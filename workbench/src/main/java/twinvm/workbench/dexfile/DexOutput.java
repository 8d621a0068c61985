package twinvm.workbench.dexfile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import twinvm.translator.desugar.ApiLevel;
import twinvm.translator.desugar.ProgramClasses;
import twinvm.translator.dexfile.DexFiles;
import twinvm.translator.dexfile.SmaliText;
import twinvm.translator.dexfile.UntranslatableClassException;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.InputException;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.files.OutputFile;
import twinvm.workbench.program.ClassBytes;
import twinvm.workbench.program.DalvikFiles;
import twinvm.workbench.program.ProgramCode;

/** The dex translation of a list of inputs, and its output formats. */
public final class DexOutput {
    private static final Set<String> ARCHIVE_EXTENSIONS = Set.of(".apk", ".zip", ".jar");

    private final Map<String, ClassBytes> classes = new LinkedHashMap<>();
    private final List<Path> inputFiles = new ArrayList<>();
    private final List<Path> jars = new ArrayList<>();
    private final @Nullable String mainClass;
    private final List<byte[]> dexFiles;

    public DexOutput(List<ProgramCode> inputs, TranslatorOptions options) {
        this(inputs, options, ApiLevel.DEFAULT);
    }

    /** Translates the classes of {@code inputs}. For duplicate names the first takes precedence, as on a class path. */
    public DexOutput(List<ProgramCode> inputs, TranslatorOptions options, ApiLevel api) {
        mainClass = inputs.getFirst().declaredMain();
        for (ProgramCode input : inputs) {
            if (FilePaths.getExtension(Path.of(input.name())).equals(".jar")) {
                jars.add(Path.of(input.name()));
            }
            inputFiles.addAll(input.listInputFiles());
            List<String> names = input.inputClasses().listClassNames();
            if (names.isEmpty()) {
                throw new InputException(input.name() + " contains no classes");
            }
            for (String name : names) {
                ClassBytes file = input.inputClasses().readClassBytes(name);
                if (file == null) {
                    throw new InputException(input.name() + " is Dalvik code already");
                }
                classes.putIfAbsent(file.parseDefinition().getNode().name, file);
            }
        }
        List<ClassNode> nodes =
                classes.values().parallelStream().map(ClassBytes::parseClass).toList();
        try {
            ProgramClasses program =
                    new ProgramClasses(nodes, LibraryClasses.openClassPath(inputs), LibraryClasses.openPlatform());
            dexFiles = DexFiles.translate(program, options, api, VerifierRepairs::repairCode);
        } catch (UntranslatableClassException e) {
            ClassBytes file = classes.get(e.getClassName());
            throw new InputException((file == null ? inputs.getFirst().name() : file.origin()) + ": " + e.getMessage());
        }
    }

    public int getClassCount() {
        return classes.size();
    }

    /** Writes an archive, or a dex file and as many numbered successors as are needed. Returns the files. */
    public List<Path> writeDex(Path first) {
        if (ARCHIVE_EXTENSIONS.contains(FilePaths.getExtension(first))) {
            new OutputFile(first, inputFiles).write(out -> DexArchive.write(out, dexFiles, jars, mainClass));
            return List.of(first);
        }
        Map<Path, OutputFile> files = new LinkedHashMap<>();
        for (int number = 1; number <= dexFiles.size(); number++) {
            Path path = first.resolveSibling(DalvikFiles.formatMultidexName(FilePaths.getFileName(first), number));
            files.put(path, new OutputFile(path, inputFiles));
        }
        int next = 0;
        for (OutputFile file : files.values()) {
            byte[] bytes = dexFiles.get(next++);
            file.write(out -> out.write(bytes));
        }
        return List.copyOf(files.keySet());
    }

    /** Writes one file for each class, in a package tree under {@code directory}. */
    public void writeSmali(Path directory) {
        for (byte[] dex : dexFiles) {
            SmaliText.forEachClass(dex, (name, text) -> {
                Path file = DalvikFiles.resolveSmaliFile(directory, name);
                if (file == null) {
                    throw new InputException("The class " + name + " has no valid file name in " + directory);
                }
                try {
                    Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
                    new OutputFile(file, inputFiles).write(text);
                } catch (IOException e) {
                    throw new InputException(directory, e);
                }
            });
        }
    }
}
