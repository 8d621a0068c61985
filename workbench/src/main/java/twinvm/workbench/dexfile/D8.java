package twinvm.workbench.dexfile;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.Opcodes;
import twinvm.regvm.dalvik.input.DexImage;
import twinvm.workbench.InputException;
import twinvm.workbench.files.TemporaryDirectory;
import twinvm.workbench.host.HostJava;
import twinvm.workbench.program.ClassBytes;
import twinvm.workbench.program.ClassPath;
import twinvm.workbench.program.DalvikEntry;
import twinvm.workbench.program.DalvikFiles;
import twinvm.workbench.program.ProgramCode;

/** Android's dex compiler, run from the user's jar in a child process. */
public final class D8 {
    /** The producer name of its code in columns and listings. */
    public static final String NAME = "d8";

    private static final String MAIN_CLASS = "com.android.tools.r8.D8";
    private static final String TESTED_VERSION = "9.5";

    /** Without desugaring, lambdas and concatenation are linked as in twinvm's code, so the counts are comparable. */
    private static final List<String> OPTIONS = List.of("--release", "--no-desugaring", "--min-api", "34");

    /** The class file version that every D8 since 2019 reads. Later versions add attributes, but no instruction. */
    private static final int MAX_CLASS_VERSION = Opcodes.V11;

    private static final int CLASS_VERSION_OFFSET = 4;
    private static final int MAX_MESSAGE_LINES = 3;

    private final Path jar;

    /** {@code jar} is R8's jar, or {@code lib/d8.jar} of the Android SDK's build tools. */
    public D8(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw new InputException(jar + ": no such file. --d8 takes the jar of R8, or d8.jar of the Android SDK");
        }
        this.jar = jar;
    }

    /** The same program, with all the classes of its class path compiled by D8. */
    public ProgramCode compile(ProgramCode code) {
        if (code.classPath().hasDalvikCode()) {
            throw new InputException(code.name() + " is Dalvik code already, so D8 has nothing to compile");
        }
        try (TemporaryDirectory directory = new TemporaryDirectory()) {
            Path input = directory.resolve("classes.jar");
            Path output = directory.resolve("dex.zip");
            writeClasses(code.classPath(), input);
            runProcess(input, output, code);
            return code.withDalvikCode(new DalvikEntry(DalvikFiles.readArchive(output).stream()
                    .map(image -> new DexImage("D8's code for " + code.name(), image.bytes()))
                    .toList()));
        } catch (IOException e) {
            throw new InputException(jar, e);
        }
    }

    private static void writeClasses(ClassPath classPath, Path file) throws IOException {
        try (ZipOutputStream archive = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String name : classPath.listClassNames()) {
                ClassBytes found = classPath.readClassBytes(name);
                if (found != null && found.parseDefinition().getNode().name.equals(name)) {
                    archive.putNextEntry(new ZipEntry(name + ".class"));
                    archive.write(lowerVersion(found.bytes()));
                }
            }
        }
    }

    /** D8 rejects a class file that is newer than itself, whatever it contains. */
    private static byte[] lowerVersion(byte[] classFile) {
        ByteBuffer lowered = ByteBuffer.wrap(classFile.clone());
        int majorVersion = (char) lowered.getInt(CLASS_VERSION_OFFSET);
        return lowered.putInt(CLASS_VERSION_OFFSET, Math.min(majorVersion, MAX_CLASS_VERSION))
                .array();
    }

    private void runProcess(Path input, Path output, ProgramCode code) throws IOException {
        ProcessBuilder command = HostJava.newProcessBuilder(List.of("-cp", jar.toString(), MAIN_CLASS));
        command.command().addAll(OPTIONS);
        command.command().addAll(List.of("--output", output.toString(), input.toString()));
        Process process = command.redirectErrorStream(true).start();
        try {
            String messages = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
            if (process.onExit().join().exitValue() != 0) {
                throw new InputException(jar + " could not compile " + code.name() + ": "
                        + summarizeFailure(messages.replace(input + ":", "")));
            }
        } finally {
            process.destroy();
        }
    }

    /** One line from D8's output, without its warnings and its stack trace. */
    private static String summarizeFailure(String messages) {
        if (messages.contains("ClassNotFoundException: " + MAIN_CLASS)) {
            return "it does not contain D8. --d8 takes the jar of R8, or d8.jar of the Android SDK";
        }
        String reason = messages.lines()
                .dropWhile(line -> messages.contains("Error") && !line.contains("Error"))
                .takeWhile(line -> !line.startsWith("\t") && !line.startsWith("Compilation failed"))
                .limit(MAX_MESSAGE_LINES)
                .collect(Collectors.joining(" "));
        return reason + " (R8 " + TESTED_VERSION + " compiles the code of Java 25)";
    }
}
