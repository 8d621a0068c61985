package twinvm.integration.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Optimisation;

/** Bytecode that today's javac does not write. */
class RareBytecodeTest {
    private static final int FAR_LOCAL = 300;
    private static final int BEYOND_SHORT_JUMP = 33_000;

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final List<String> methods = new ArrayList<>();

    @TempDir
    Path directory;

    @Test
    void runsAsOnTheHost() throws IOException {
        writer.visit(V1_4, ACC_PUBLIC | ACC_SUPER, "Rare", null, "java/lang/Object", null);
        define("subroutines", RareBytecodeTest::subroutines);
        define("wideForms", RareBytecodeTest::wideForms);
        define("farJump", RareBytecodeTest::farJump);
        for (int shuffle : new int[] {DUP, DUP_X1, DUP_X2, DUP2, DUP2_X1, DUP2_X2, SWAP, POP2}) {
            define("shuffle" + shuffle, code -> shuffle(code, shuffle));
        }
        defineMain();
        Guest guest = Guest.fromFile(Files.write(directory.resolve("Rare.class"), writer.toByteArray()));
        String expected = guest.runOnHost().out();
        assertThat(expected.lines()).hasSameSizeAs(methods);

        guest.withFlags("-XX:CompileThreshold=0");
        for (Dispatch technique : Dispatch.values()) {
            Guest.Result onStack = guest.run(Configuration.stack().with(technique));
            assertThat(onStack.out()).as(onStack.err()).isEqualTo(expected);
            // Two jsr, each with its astore, iinc and ret; and wide with its instruction is one.
            assertThat(executionsPerCall(onStack, "subroutines")).isEqualTo(12 + 2 * 4);
            assertThat(executionsPerCall(onStack, "wideForms")).isEqualTo(5);
        }
        for (Optimisation level : Optimisation.values()) {
            Guest.Result inRegisters = guest.run(Configuration.register(level));
            assertThat(inRegisters.out()).as(inRegisters.err()).isEqualTo(expected);
        }
    }

    private static long executionsPerCall(Guest.Result result, String name) {
        MethodCounts method = result.run().methods().stream()
                .filter(candidate -> candidate.name().equals("Rare." + name + "()I"))
                .findFirst()
                .orElseThrow();
        return method.counts().instructions() / method.calls();
    }

    /** Local 1 holds a reference at one call of the subroutine and a number at the other. */
    private static void subroutines(MethodVisitor code) {
        Label subroutine = new Label();
        code.visitInsn(ICONST_0);
        code.visitVarInsn(ISTORE, 0);
        code.visitLdcInsn("text");
        code.visitVarInsn(ASTORE, 1);
        code.visitJumpInsn(JSR, subroutine);
        code.visitVarInsn(ALOAD, 1);
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
        code.visitVarInsn(ISTORE, 1);
        code.visitJumpInsn(JSR, subroutine);
        code.visitInsn(NOP);
        code.visitVarInsn(ILOAD, 0);
        code.visitVarInsn(ILOAD, 1);
        code.visitInsn(IADD);
        code.visitInsn(IRETURN);
        code.visitLabel(subroutine);
        code.visitVarInsn(ASTORE, 2);
        code.visitIincInsn(0, 10);
        code.visitVarInsn(RET, 2);
    }

    private static void wideForms(MethodVisitor code) {
        code.visitInsn(ICONST_5);
        code.visitVarInsn(ISTORE, FAR_LOCAL);
        code.visitIincInsn(FAR_LOCAL, -20_000);
        code.visitVarInsn(ILOAD, FAR_LOCAL);
        code.visitInsn(IRETURN);
    }

    private static void farJump(MethodVisitor code) {
        Label far = new Label();
        code.visitJumpInsn(GOTO, far);
        for (int i = 0; i < BEYOND_SHORT_JUMP; i++) {
            code.visitInsn(NOP);
        }
        code.visitLabel(far);
        code.visitInsn(ICONST_3);
        code.visitInsn(IRETURN);
    }

    /** Shuffles 1, 2, 3, 4 and reads what is on the stack as the digits of a number. */
    private static void shuffle(MethodVisitor code, int opcode) {
        for (int value = ICONST_1; value <= ICONST_4; value++) {
            code.visitInsn(value);
        }
        code.visitInsn(opcode);
        int depth = opcode == POP2 ? 2 : opcode == SWAP ? 4 : opcode >= DUP2 ? 6 : 5;
        for (int i = 1; i < depth; i++) {
            code.visitIntInsn(BIPUSH, 10);
            code.visitInsn(IMUL);
            code.visitInsn(IADD);
        }
        code.visitInsn(IRETURN);
    }

    /** Calls each method a few times, so that the template JIT finds it linked, and prints the last result. */
    private void defineMain() {
        write("main", "([Ljava/lang/String;)V", code -> {
            for (String method : methods) {
                code.visitFieldInsn(GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;");
                for (int call = 0; call < 5; call++) {
                    code.visitMethodInsn(INVOKESTATIC, "Rare", method, "()I", false);
                    code.visitInsn(call < 4 ? POP : NOP);
                }
                code.visitMethodInsn(INVOKEVIRTUAL, "java/io/PrintStream", "println", "(I)V", false);
            }
            code.visitInsn(RETURN);
        });
    }

    private void define(String name, Consumer<MethodVisitor> body) {
        methods.add(name);
        write(name, "()I", body);
    }

    private void write(String name, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, name, descriptor, null, null);
        code.visitCode();
        body.accept(code);
        code.visitMaxs(0, 0);
    }
}
