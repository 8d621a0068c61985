package twinvm.integration.linking;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import twinvm.integration.Guest;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.dexfile.DexOutput;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

class LinkingTest {
    @Test
    void reflectionWorksAndFailsAsOnHotSpot() {
        LinkingPrograms.open("Reflective").assertSameAsHost();
    }

    @Test
    void handlesWorkAndFailAsOnHotSpot() {
        LinkingPrograms.open("Handles").assertSameAsHost();
    }

    @Test
    void malformedClassesGetHotSpotsErrors() {
        LinkingPrograms.open("Linkage", ClassWriter.class).assertSameAsHost();
    }

    @Test
    void uncommonMetaprogrammingMatchesHotSpot() {
        LinkingPrograms.open("Metaprogramming").assertSameAsHost();
    }

    @Test
    void repeatedReflectionDefinesNoFurtherClasses() {
        LinkingPrograms.open("RepeatedReflection").assertSameAsHost();
    }

    @Test
    void narrowingMonitorsAndUnusedResultsMatchHotSpot() {
        Guest guest = LinkingPrograms.open("RuntimeChecks", ClassWriter.class);
        List<String> expected = guest.runOnHost().out().lines().toList();
        guest.withFlags("-XX:+DoEscapeAnalysis");
        for (Configuration configuration : List.of(
                Configuration.stack().with(Dispatch.SUPER),
                Configuration.register(Optimisation.NAIVE),
                Configuration.register(Optimisation.FULL).with(Dispatch.INLINE))) {
            Guest.Result result = guest.run(configuration);
            assertThat(result.out().lines())
                    .as("%s: %s", configuration, result.err())
                    .containsExactlyElementsOf(expected);
        }
    }

    @Test
    void resolutionAndFormatErrorsMatchHotSpot() {
        LinkingPrograms.open("Resolving", ClassWriter.class).assertSameAsHost();
    }

    @Test
    void primitivePatternsMatchHotSpot() {
        Guest.of(Program.opener()
                        .launcherOptions("--enable-preview")
                        .open(LinkingPrograms.DIRECTORY.resolve("PrimitivePatterns.java")))
                .assertSameAsHost();
    }

    @Test
    void writtenDexNarrowsAsTheClassFileDoes(@TempDir Path directory) throws IOException {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, "Wide", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "getByte", "()B", null, null);
        code.visitLdcInsn(0x19086);
        code.visitInsn(Opcodes.IRETURN);
        code.visitMaxs(0, 0);
        code = writer.visitMethod(
                Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "main", "([Ljava/lang/String;)V", null, null);
        code.visitFieldInsn(Opcodes.GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;");
        code.visitMethodInsn(Opcodes.INVOKESTATIC, "Wide", "getByte", "()B", false);
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/io/PrintStream", "println", "(I)V", false);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
        Path classFile = Files.write(directory.resolve("Wide.class"), writer.toByteArray());
        String expected = Guest.fromFile(classFile).runOnHost().out();

        Path dexFile = directory.resolve("wide.dex");
        try (ProgramCode input = new ProgramOpener(Program.opener()).open(classFile)) {
            new DexOutput(List.of(input), TranslatorOptions.FULL).writeDex(dexFile);
        }

        assertThat(Guest.fromFile(dexFile)
                        .run(Configuration.register(Optimisation.FULL))
                        .out())
                .isNotEmpty()
                .isEqualTo(expected);
    }

    @Test
    void nullPointerMessagesMatchHotSpot() {
        LinkingPrograms.open("NullMessages").assertSameAsHost();
    }

    @Test
    void nullPointerMessagesUseTheLocalVariableTable() {
        Guest.of(Program.opener().withLocalNames().open(LinkingPrograms.DIRECTORY.resolve("NullMessages.java")))
                .assertSameAsHost();
    }
}
