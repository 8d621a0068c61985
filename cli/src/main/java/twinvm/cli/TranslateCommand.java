package twinvm.cli;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import twinvm.translator.desugar.ApiLevel;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.dexfile.DexOutput;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.jarfile.JarOutput;
import twinvm.workbench.machines.ApiAdapters;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

@Command(
        name = "translate",
        description = "Translate classes, directories, jars or sources to dex, smali text or optimized bytecode.",
        customSynopsis = "twinvm translate [options] INPUT... -o OUT.dex",
        footer = {
            "%nExamples:",
            "  twinvm translate samples/Sieve.java -o sieve.dex",
            "  twinvm translate --opt copy app.jar lib.jar -o app.apk --smali smali",
            "  twinvm translate --vm stack-opt app.jar -o optimized.jar"
        })
final class TranslateCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(arity = "1..*", paramLabel = "INPUT", description = "A .java, .class or .jar file, or a directory.")
    List<Path> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.dex",
            description = "Past dex's limits OUT2.dex and so on follow. An .apk or .zip holds them all.")
    @Nullable
    Path output;

    @Option(
            names = "--vm",
            paramLabel = "NAME",
            converter = MachineNames.class,
            description = "register writes dex, and stack-opt a jar of class files. Default: register.")
    MachineVariant machine = MachineVariant.of(Machines.DEFAULT);

    @Option(names = "--smali", paramLabel = "DIR", description = "Write one .smali file for each class.")
    @Nullable
    Path smali;

    @Option(names = "--opt", paramLabel = "naive|copy|full", description = "Default: full.")
    Optimisation level = Optimisation.FULL;

    @Option(
            names = "--min-api",
            paramLabel = "N",
            description = "The oldest Android API level that must run the code. Default: 26.")
    int minApi = ApiLevel.DEFAULT.value();

    @Option(
            names = {"-cp", "-classpath", "--class-path"},
            paramLabel = "PATH",
            description = "The libraries that the inputs use. They are not translated.")
    String classPath = "";

    @Option(names = "--encoding", paramLabel = "NAME", description = "Of source files. Default: UTF-8.")
    Charset encoding = StandardCharsets.UTF_8;

    @Mixin
    JavaLauncherOptions launcher = new JavaLauncherOptions();

    @Mixin
    PassOptions passes = new PassOptions();

    TranslateCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        MachineDefinition definition = Machines.get(machine.machine());
        if (definition.writesClassFiles()) {
            return writeJar();
        } else if (!definition.runsDalvikInput()) {
            throw new InputException("translate has no output format for --vm " + machine);
        }
        if (output == null && smali == null) {
            throw new InputException("No output was given: use -o OUT.dex, --smali DIR, or both");
        }
        if (minApi < 1) {
            throw new InputException("--min-api must be at least 1, not " + minApi);
        }
        DexOutput dex =
                translateInputs((inputCode, options) -> new DexOutput(inputCode, options, new ApiLevel(minApi)));
        List<Path> written = new ArrayList<>();
        if (output != null) {
            written.addAll(dex.writeDex(output));
        }
        if (smali != null) {
            dex.writeSmali(smali);
            written.add(smali);
        }
        return printSummary(dex.getClassCount(), written);
    }

    private int writeJar() {
        if (output == null || smali != null || !FilePaths.getExtension(output).equals(".jar")) {
            throw new InputException("--vm " + machine + " needs -o OUT.jar, and takes no --smali");
        }
        JarOutput jar = translateInputs(JarOutput::new);
        jar.writeJar(output);
        return printSummary(jar.getClassCount(), List.of(output));
    }

    private int printSummary(int classCount, List<Path> written) {
        terminal.getOut()
                .println("Translated " + classCount
                        + (classCount == 1 ? " class to " : " classes to ")
                        + String.join(", ", written.stream().map(Path::toString).toList()));
        return 0;
    }

    private <T> T translateInputs(BiFunction<List<ProgramCode>, TranslatorOptions, T> translator) {
        // Sources are compiled together, and may use the classes of the other inputs.
        List<Path> sources = inputs.stream().filter(ProgramOpener::isSource).toList();
        List<String> libraries = new ArrayList<>();
        List<ProgramCode> opened = new ArrayList<>();
        try {
            for (Path input : inputs) {
                if (!sources.contains(input)) {
                    opened.add(createOpener(classPath).open(input));
                    opened.getLast().classPath().getFiles().forEach(file -> libraries.add(file.getPath()));
                }
            }
            if (!classPath.isEmpty()) {
                libraries.add(classPath);
            }
            if (!sources.isEmpty()) {
                opened.add(
                        0,
                        createOpener(String.join(File.pathSeparator, libraries)).openSources(sources));
            }
            Configuration configuration = machine.toConfiguration(level, passes.switches);
            return translator.apply(opened, ApiAdapters.toTranslatorOptions(configuration));
        } finally {
            opened.forEach(ProgramCode::close);
        }
    }

    private ProgramOpener createOpener(String libraries) {
        return new ProgramOpener(new Program.Opener(libraries, encoding, null, true, launcher.toArguments()));
    }
}
