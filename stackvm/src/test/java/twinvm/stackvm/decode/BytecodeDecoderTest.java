package twinvm.stackvm.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.interpreter.DispatchTechnique;
import twinvm.dispatch.interpreter.Interpreter;
import twinvm.dispatch.interpreter.InterpreterOptions;
import twinvm.dispatch.isa.CodeListing;
import twinvm.dispatch.operations.InstructionCategory;
import twinvm.runtime.Vm;
import twinvm.runtime.VmOptions;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.classfile.ClassFile;
import twinvm.stackvm.StackVm;
import twinvm.stackvm.opcodes.JvmOpcodes;

class BytecodeDecoderTest {
    private static final int FAR_LOCAL = 300;

    @Test
    void keepsOpcodesThatShareHandler() {
        DecodedMethod method = decode(0, code -> {
            code.visitVarInsn(ILOAD, 0);
            code.visitVarInsn(ILOAD, 4);
            code.visitVarInsn(FLOAD, 3);
            code.visitVarInsn(ILOAD, FAR_LOCAL);
            code.visitInsn(RETURN);
        });

        assertThat(formatCounted(method, instruction -> instruction.getOpcode() + "/" + instruction.getSize()))
                .containsExactly("iload_0/1", "iload/2", "fload_3/1", "iload/4", "return/1");
        assertThat(method.getInstructions().subList(0, 4))
                .extracting(DecodedInstruction::getHandler)
                .containsOnly(JvmOpcodes.INSTANCE.findOpcode("aload").getHandler());
    }

    @Test
    void listsShortAndWideForms() {
        DecodedMethod method = decode(0, code -> {
            code.visitLdcInsn("text");
            code.visitVarInsn(ASTORE, 2);
            code.visitLdcInsn(7L);
            code.visitVarInsn(LSTORE, FAR_LOCAL);
            code.visitIincInsn(1, 1000);
            IntStream.range(0, 256).forEach(value -> code.visitLdcInsn(value + 0.5f));
            code.visitIntInsn(NEWARRAY, T_CHAR);
            code.visitInsn(RETURN);
        });

        assertThat(formatListing(method))
                .startsWith("ldc \"text\"", "astore_2", "ldc2_w 7", "wide lstore 300", "wide iinc 1, 1000")
                .endsWith("ldc_w 255.5", "newarray char", "return");
    }

    @Test
    void copiesSubroutineAndKeepsItsOpcodes() {
        DecodedMethod method = decode(0, code -> {
            Label subroutine = new Label();
            code.visitJumpInsn(JSR, subroutine);
            code.visitJumpInsn(JSR, subroutine);
            code.visitInsn(RETURN);
            code.visitLabel(subroutine);
            code.visitVarInsn(ASTORE, 1);
            code.visitVarInsn(RET, 1);
        });

        assertThat(formatListing(method))
                .containsExactly("jsr 7", "jsr 7", "return", "astore_1", "ret 1", "astore_1", "ret 1");
        assertThat(method.getInstructions().getFirst().getCategory()).isEqualTo(InstructionCategory.BRANCH);
    }

    @Test
    void countsLengthsOfMultiArrayButNotArgumentsOfCall() {
        DecodedMethod method = decode(0, code -> {
            code.visitInsn(ICONST_1);
            code.visitInsn(ICONST_2);
            code.visitMultiANewArrayInsn("[[I", 2);
            code.visitMethodInsn(INVOKESTATIC, "T", "g", "([[I)V", false);
            code.visitInsn(RETURN);
        });

        assertThat(formatCounted(method, each -> each.countFrameReads() + " " + each.countFrameWrites()))
                .containsExactly("0 1", "0 1", "2 1", "0 0", "0 0");
    }

    @Test
    void addsUncountedLockingToSynchronizedMethod() {
        DecodedMethod method = decode(ACC_SYNCHRONIZED, code -> code.visitInsn(RETURN));

        assertThat(method.getInstructions())
                .extracting(each -> each.getHandler().getOperation() + " " + each.isCounted())
                .containsExactly("ENTER_CLASS_MONITOR false", "EXIT_METHOD_MONITOR false", "RETURN_VOID true");
    }

    @Test
    void mapsReferencesInLocalsAndAboveLink() {
        DecodedMethod method = decode(0, code -> {
            code.visitInsn(ACONST_NULL);
            code.visitVarInsn(ASTORE, 1);
            code.visitInsn(LCONST_0);
            code.visitVarInsn(ALOAD, 1);
            code.visitInsn(RETURN);
        });

        // Two locals, the link, and a long below the reference.
        assertThat(method.getMetadata().getReferenceMap(4).stream()).containsExactly(1, 5);
        assertThat(method.getInstructions().getLast().getStackTop()).isEqualTo(6);
    }

    private static List<String> formatListing(DecodedMethod method) {
        CodeListing listing = method.getMetadata().disassemble();
        return formatCounted(method, instruction -> listing.formatInstruction(instruction.getIndex()));
    }

    private static List<String> formatCounted(DecodedMethod method, Function<DecodedInstruction, String> formatter) {
        return method.getInstructions().stream()
                .filter(DecodedInstruction::isCounted)
                .map(formatter)
                .toList();
    }

    /** Decodes {@code static void f()} in a VM that is not booted, and so verifies nothing. */
    private static DecodedMethod decode(int flags, Consumer<MethodVisitor> body) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V1_5, ACC_PUBLIC, "T", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_STATIC | flags, "f", "()V", null, null);
        body.accept(code);
        code.visitMaxs(0, 0);
        Vm vm = new Vm(
                new VmOptions(),
                name -> name.equals("T") ? ClassFile.parseTrusted(writer.toByteArray(), "test") : null,
                owner -> new Interpreter(
                        owner, StackVm.createDescriptor(), new InterpreterOptions(DispatchTechnique.SWITCH, false)));
        MethodArea methodArea = vm.getMethodArea();
        GuestMethod method =
                methodArea.loadClass(methodArea.getApplicationLoader(), "T").findDeclaredMethod("f()V");
        return ((Interpreter) vm.getEngine()).prepare(method);
    }
}
