package twinvm.runtime.classfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static twinvm.runtime.classes.TestClasses.addField;
import static twinvm.runtime.classes.TestClasses.addMethod;
import static twinvm.runtime.classes.TestClasses.assertFault;
import static twinvm.runtime.classes.TestClasses.newClass;
import static twinvm.runtime.classes.TestClasses.toBytes;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

class ClassFileTest {
    private static final int MAJOR_VERSION_LOW_BYTE = 7;

    private final ClassNode node =
            addMethod(addField(newClass("Sample"), ACC_PRIVATE, "count", "I"), ACC_PUBLIC, "run");

    @Test
    void wellFormedFileParses() {
        MethodBytecode code = parse(toBytes(node)).parseBytecode("run", "()V");

        assertThat(code.offsets()).containsExactly(0);
        assertThat(code.findInstructionAt(0).getOpcode()).isEqualTo(Opcodes.RETURN);
    }

    @Test
    void everyTruncationIsAFormatError() {
        byte[] bytes = toBytes(node);
        for (int length = 0; length < bytes.length; length++) {
            byte[] truncated = Arrays.copyOf(bytes, length);
            assertFault(ClassFormatError.class, "Truncated class file", () -> parse(truncated));
        }
    }

    @Test
    void trailingBytesAreAFormatError() {
        byte[] bytes = toBytes(node);

        assertFault(ClassFormatError.class, "Extra bytes", () -> parse(Arrays.copyOf(bytes, bytes.length + 1)));
    }

    @Test
    void newerVersionIsUnsupported() {
        byte[] bytes = toBytes(node);
        bytes[MAJOR_VERSION_LOW_BYTE] = 120;

        assertFault(UnsupportedClassVersionError.class, "class file version 120.0", () -> parse(bytes));
    }

    @Test
    void fileMustDefineTheRequestedClass() {
        assertFault(
                NoClassDefFoundError.class,
                "Other (wrong name: Sample)",
                () -> ClassFile.parseChecked(toBytes(node), "test", "Other"));
    }

    @ParameterizedTest
    @CsvSource({
        "0, count, I, Duplicate field name",
        "0, a.b, I, Illegal field name",
        "0, other, V, illegal signature",
        "0, other, Ljava/lang/String, illegal signature",
        "0x03, other, I, Illegal field modifiers",
        "0x50, other, I, Illegal field modifiers"
    })
    void illegalFieldDeclarationIsAFormatError(int access, String name, String descriptor, String expectedMessage) {
        addField(node, access, name, descriptor);

        assertFault(ClassFormatError.class, expectedMessage, () -> parse(toBytes(node)));
    }

    @Test
    void argumentsMustFitIntoMaxLocals() {
        node.methods.getFirst().maxLocals = 0;

        assertFault(ClassFormatError.class, "Arguments can't fit into locals", () -> parse(toBytes(node)));
    }

    private static ClassFile parse(byte[] bytes) {
        return ClassFile.parseChecked(bytes, "test", "Sample");
    }
}
