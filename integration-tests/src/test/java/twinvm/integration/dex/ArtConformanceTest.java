package twinvm.integration.dex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.objectweb.asm.Opcodes.*;
import static twinvm.integration.dex.SmaliProgramsTest.REGISTER;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import twinvm.integration.Guest;
import twinvm.translator.desugar.ApiLevel;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;
import twinvm.workbench.dexfile.DexOutput;
import twinvm.workbench.program.DalvikFiles;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

/** What {@code translate} writes passes ART's rules at its API level, and prints what HotSpot prints. */
class ArtConformanceTest {
    private static final Path DIFFERENCES = Path.of("src/test/dex/ArtDifferences.java");
    private static final Path INTERFACE_CODE = Path.of("src/test/dex/InterfaceCode.java");

    @TempDir
    Path directory;

    @Test
    void keepsArrayTypesMonitorsAndParameterAnnotations() throws IOException {
        assertSameAsHost(DIFFERENCES, 26, TranslatorOptions.NAIVE, TranslatorOptions.COPY, TranslatorOptions.FULL);

        translate(DIFFERENCES, TranslatorOptions.FULL, 26).writeSmali(directory);
        String text = Files.readString(directory.resolve("ArtDifferences.smali"));
        String findByKind = text.substring(text.indexOf(".method static findByKind"));
        assertThat(findByKind.substring(0, findByKind.indexOf(".end method"))).doesNotContain("check-cast");
    }

    @Test
    void movesInterfaceCodeBelowApiLevel24() throws IOException {
        Path dex = assertSameAsHost(INTERFACE_CODE, 21, TranslatorOptions.FULL);

        translate(INTERFACE_CODE, TranslatorOptions.COPY, 21).writeSmali(directory);
        assertThat(directory.resolve("InterfaceCode$Named.smali")).content().doesNotContain(".registers");
        assertThat(directory.resolve("InterfaceCode$Named$-CC.smali")).content().contains("$default$greet");
        WrittenDexTest.assertDexdumpAccepts(dex);
    }

    @ParameterizedTest
    @CsvSource({"1, 035", "23, 035", "24, 037", "26, 038", "27, 038", "28, 039", "36, 039"})
    void selectsTheVersionThatD8Does(int minApi, String expectedVersion) throws IOException {
        Path dex = directory.resolve("out.dex");
        translate(writeClass("Plain", _ -> {}), TranslatorOptions.FULL, minApi).writeDex(dex);
        assertThat(readVersion(dex)).isEqualTo(expectedVersion);
    }

    @Test
    void rejectsMethodHandlesBelowApiLevel26() {
        assertThatThrownBy(() -> translate(DIFFERENCES, TranslatorOptions.FULL, 25))
                .isInstanceOf(InputException.class)
                .hasMessageEndingWith("java.lang.invoke.MethodHandle.invokeExact requires --min-api 26, not 25");
    }

    @Test
    void allowsSpacesInNamesAtApiLevel30() throws IOException {
        Path classFile = writeClass("Spaced", writer -> {
            addMethod(writer, ACC_STATIC, "café au lait", "()I", code -> emitOpcodes(code, ICONST_4, IRETURN));
            addMain(writer, code -> {
                code.visitLdcInsn(new Handle(H_INVOKESTATIC, "Spaced", "café au lait", "()I", false));
                code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/invoke/MethodHandle", "invokeExact", "()I", false);
                printInt(code);
            });
        });
        assertThat(readVersion(assertSameAsHost(classFile, 30, TranslatorOptions.FULL)))
                .isEqualTo("040");

        Path smali = directory.resolve("smali");
        translate(classFile, TranslatorOptions.FULL, 30).writeSmali(smali);
        assertThat(smali.resolve("Spaced.smali"))
                .content(StandardCharsets.UTF_8)
                .contains("café au lait");
        Path file = smali.resolve("Spaced.smali");
        assertThat(Guest.fromFile(file).run(REGISTER).out()).isEqualTo("4\n");

        Files.writeString(file, Files.readString(file), StandardCharsets.ISO_8859_1);
        Program.Opener opener = Program.opener().encoding(StandardCharsets.ISO_8859_1);
        assertThat(Guest.of(opener.open(file)).run(REGISTER).out()).isEqualTo("4\n");
        assertThat(Guest.of(opener.classPath(smali.toString())
                                .mainClass("Spaced")
                                .open())
                        .run(REGISTER)
                        .out())
                .isEqualTo("4\n");
        assertThatThrownBy(() -> Program.open(file)).hasMessageContaining("--encoding");
    }

    @Test
    void translatesBytecodeThatJavacDoesNotWrite() throws IOException {
        writeClass("Child", "Parent", writer -> {
            addMethod(writer, ACC_PUBLIC, "getValue", "()I", code -> emitOpcodes(code, ICONST_2, IRETURN));
            addMethod(writer, ACC_PUBLIC, "hashCode", "()I", code -> emitOpcodes(code, ICONST_3, IRETURN));
        });
        writeClass(
                "Root",
                "java/lang/Object",
                writer ->
                        addMethod(writer, ACC_PUBLIC, "hashCode", "()I", code -> emitOpcodes(code, ICONST_5, IRETURN)));
        writeClass("Parent", "Root", writer -> {
            addMethod(writer, ACC_PUBLIC, "getValue", "()I", code -> emitOpcodes(code, ICONST_1, IRETURN));
            for (String type : List.of("Z", "B", "C", "S")) {
                addMethod(writer, ACC_STATIC, "narrow", "()" + type, code -> {
                    code.visitLdcInsn(0x1ff83);
                    code.visitInsn(IRETURN);
                });
            }
            addMethod(writer, ACC_STATIC, "testNull", "()I", ArtConformanceTest::emitTypeTestOfNull);
            addMain(writer, code -> {
                for (String name : List.of("getValue", "hashCode")) {
                    code.visitTypeInsn(NEW, "Child");
                    code.visitInsn(DUP);
                    code.visitMethodInsn(INVOKESPECIAL, "Child", "<init>", "()V", false);
                    code.visitMethodInsn(INVOKESPECIAL, "Parent", name, "()I", false);
                    printInt(code);
                }
                for (String type : List.of("Z", "B", "C", "S", "I")) {
                    String name = type.equals("I") ? "testNull" : "narrow";
                    code.visitMethodInsn(INVOKESTATIC, "Parent", name, "()" + type, false);
                    printInt(code);
                }
            });
        });
        assertSameAsHost(directory.resolve("classes"), 26, TranslatorOptions.NAIVE, TranslatorOptions.FULL);
    }

    /** One register can hold both the null and the 0. */
    private static void emitTypeTestOfNull(MethodVisitor code) {
        Label isNoString = new Label();
        code.visitInsn(ACONST_NULL);
        code.visitTypeInsn(INSTANCEOF, "java/lang/String");
        code.visitJumpInsn(IFEQ, isNoString);
        code.visitInsn(ICONST_0);
        printInt(code);
        code.visitLabel(isNoString);
        emitOpcodes(code, ICONST_0, IRETURN);
    }

    @Test
    void rejectsPrivateAccessToANestmateThatIsNotTranslated() throws IOException {
        Path classes = directory.resolve("classes");
        WrittenDexTest.runTool("javac", "-proc:none", "-d", classes.toString(), INTERFACE_CODE.toString());

        assertThatThrownBy(() -> translate(classes.resolve("InterfaceCode$Named.class"), TranslatorOptions.FULL, 26))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("private member secret of its nestmate InterfaceCode");
        assertThat(translate(classes.resolve("InterfaceCode$Empty.class"), TranslatorOptions.FULL, 26)
                        .getClassCount())
                .isOne();
    }

    private Path assertSameAsHost(Path input, int minApi, TranslatorOptions... levels) {
        String expected = Guest.fromFile(input).runOnHost().out();
        Path dex = directory.resolve("out.dex");
        for (TranslatorOptions level : levels) {
            translate(input, level, minApi).writeDex(dex);
            assertThat(DexVerification.verifyFiles(DalvikFiles.readImages(dex, StandardCharsets.UTF_8))
                            .failures())
                    .isEmpty();
            Guest.Result result = Guest.fromFile(dex).run(REGISTER);
            assertThat(result.out()).as(result.err()).isNotEmpty().isEqualTo(expected);
        }
        return dex;
    }

    private static DexOutput translate(Path input, TranslatorOptions level, int minApi) {
        try (ProgramCode code = new ProgramOpener(Program.opener().withLocalNames()).open(input)) {
            return new DexOutput(List.of(code), level.withVerify(true), new ApiLevel(minApi));
        }
    }

    private static String readVersion(Path dex) throws IOException {
        return new String(Files.readAllBytes(dex), 4, 3, StandardCharsets.US_ASCII);
    }

    private Path writeClass(String name, Consumer<ClassWriter> members) throws IOException {
        return writeClass(name, "java/lang/Object", members);
    }

    private Path writeClass(String name, String superName, Consumer<ClassWriter> members) throws IOException {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(V17, ACC_PUBLIC, name, null, superName, null);
        addMethod(writer, ACC_PUBLIC, "<init>", "()V", code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, superName, "<init>", "()V", false);
            code.visitInsn(RETURN);
        });
        members.accept(writer);
        return Files.write(
                Files.createDirectories(directory.resolve("classes")).resolve(name + ".class"), writer.toByteArray());
    }

    private static void addMain(ClassWriter writer, Consumer<MethodVisitor> body) {
        addMethod(
                writer,
                ACC_PUBLIC | ACC_STATIC,
                "main",
                "([Ljava/lang/String;)V",
                body.andThen(code -> code.visitInsn(RETURN)));
    }

    private static void addMethod(
            ClassWriter writer, int access, String name, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(access, name, descriptor, null, null);
        body.accept(code);
        code.visitMaxs(0, 0);
    }

    private static void emitOpcodes(MethodVisitor code, int... opcodes) {
        for (int opcode : opcodes) {
            code.visitInsn(opcode);
        }
    }

    private static void printInt(MethodVisitor code) {
        code.visitFieldInsn(GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;");
        code.visitInsn(SWAP);
        code.visitMethodInsn(INVOKEVIRTUAL, "java/io/PrintStream", "println", "(I)V", false);
    }
}
