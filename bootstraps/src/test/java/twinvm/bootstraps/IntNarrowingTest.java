package twinvm.bootstraps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.V25;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Compares the inserted instructions with HotSpot's implicit narrowing. They are moved to a class that declares an int
 * in place of the narrow type, so that HotSpot narrows nothing there.
 */
class IntNarrowingTest {
    private static final String OWNER = "Narrow";
    private static final List<Integer> VALUES = List.of(0, 1, 2, -1, 0x80, 0x8000, 0x19086, Integer.MIN_VALUE);

    /** A class whose {@code convert(int)} returns its argument from a method whose result has {@code descriptor}. */
    private static ClassNode createReturningClass(String descriptor) {
        ClassNode node = createClass();
        MethodNode identity = addMethod(node, "identity", "(I)" + descriptor);
        identity.visitInsn(IRETURN);
        MethodNode convert = addMethod(node, "convert", "(I)I");
        convert.visitMethodInsn(INVOKESTATIC, OWNER, identity.name, identity.desc, false);
        convert.visitInsn(IRETURN);
        return node;
    }

    /** A class whose {@code convert(int)} passes its argument through a field that has {@code descriptor}. */
    private static ClassNode createStoringClass(String descriptor) {
        ClassNode node = createClass();
        node.visitField(ACC_STATIC, "field", descriptor, null, null);
        MethodNode convert = addMethod(node, "convert", "(I)I");
        convert.visitFieldInsn(PUTSTATIC, OWNER, "field", descriptor);
        convert.visitFieldInsn(GETSTATIC, OWNER, "field", descriptor);
        convert.visitInsn(IRETURN);
        return node;
    }

    private static ClassNode createClass() {
        ClassNode node = new ClassNode();
        node.visit(V25, ACC_PUBLIC, OWNER, null, Snippet.OBJECT, null);
        return node;
    }

    /** The method starts by loading its int parameter. */
    private static MethodNode addMethod(ClassNode owner, String name, String descriptor) {
        MethodNode method = new MethodNode(ACC_PUBLIC | ACC_STATIC, name, descriptor, null, null);
        method.visitVarInsn(ILOAD, 0);
        method.visitMaxs(1, 1);
        owner.methods.add(method);
        return method;
    }

    private static List<Object> convertAll(ClassNode node) throws ReflectiveOperationException {
        Method convert = new NodeClassLoader(List.of(node)).loadClass(OWNER).getMethod("convert", int.class);
        List<Object> results = new ArrayList<>();
        for (int value : VALUES) {
            results.add(convert.invoke(null, value));
        }
        return results;
    }

    /** {@code narrow} and {@code wide} differ only in the type that their first method returns or stores. */
    private static void assertNarrowsAsHotSpot(ClassNode narrow, ClassNode wide) throws ReflectiveOperationException {
        List<Object> expected = convertAll(narrow);
        MethodNode method = narrow.methods.getFirst();
        int sizeBefore = method.instructions.size();

        new IntNarrowing(OWNER, method, false).apply();

        for (int index = method.instructions.size() - sizeBefore; index > 0; index--) {
            var instructions = wide.methods.getFirst().instructions;
            instructions.insert(
                    instructions.getFirst(), method.instructions.get(index).clone(null));
        }
        assertThat(convertAll(wide)).isEqualTo(expected).isNotEqualTo(VALUES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Z", "B", "C", "S"})
    void returnedIntIsNarrowedAsOnHotSpot(String descriptor) throws ReflectiveOperationException {
        assertNarrowsAsHotSpot(createReturningClass(descriptor), createReturningClass("I"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Z", "B", "C", "S"})
    void storedIntIsNarrowedAsOnHotSpot(String descriptor) throws ReflectiveOperationException {
        assertNarrowsAsHotSpot(createStoringClass(descriptor), createStoringClass("I"));
    }
}
