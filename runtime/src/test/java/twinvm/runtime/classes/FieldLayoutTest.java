package twinvm.runtime.classes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static twinvm.runtime.classes.TestClasses.addField;
import static twinvm.runtime.classes.TestClasses.addMethod;
import static twinvm.runtime.classes.TestClasses.newClass;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.Shape;

class FieldLayoutTest {
    private static final int HEADER = ObjectLayout.OBJECT_HEADER;

    private final TestClasses classes = new TestClasses();

    @Test
    void subclassFieldsFollowInheritedFieldsAndWideFieldsTakeTwoWords() {
        ClassNode base = newClass("Base");
        addField(base, 0, "count", "J");
        addField(base, 0, "next", "LBase;");
        classes.loadClass(base);
        GuestClass derived =
                classes.loadClass(addField(addField(newClass("Derived", "Base"), 0, "flag", "Z"), 0, "values", "[I"));

        assertThat(Stream.of("count", "next", "flag", "values").map(derived::getFieldOffset))
                .containsExactly(HEADER, HEADER + 2, HEADER + 3, HEADER + 4);
        assertThat(derived.getLayout().getShape().getInstanceWords()).isEqualTo(HEADER + 5);
        assertThat(derived.getLayout().getShape().strongOffsets).containsExactly(HEADER + 2, HEADER + 4);
    }

    @Test
    void staticFieldsAreInASeparateObject() {
        GuestClass type = classes.loadClass(addField(
                addField(newClass("Holder"), ACC_STATIC, "total", "D"), ACC_STATIC, "name", "Ljava/lang/String;"));

        assertThat(type.getLayout().getShape().getInstanceWords()).isEqualTo(HEADER);
        assertThat(type.getLayout().getStaticsShape().getId()).isEqualTo(type.getId() + 1);
        assertThat(type.getLayout().getStaticsShape().strongOffsets).containsExactly(HEADER + 2);
    }

    @Test
    void referentOfAWeakReferenceSubclassIsNotStrong() {
        GuestClass type =
                classes.loadClass(addField(newClass("Entry", "java/lang/ref/WeakReference"), 0, "value", "LEntry;"));
        Shape shape = type.getLayout().getShape();

        assertThat(shape.referenceFields.strength()).isEqualTo(Shape.Strength.WEAK);
        assertThat(shape.strongOffsets)
                .contains(type.getFieldOffset("value"))
                .doesNotContain(type.getFieldOffset("referent"));
    }

    @Test
    void finalizerIsInheritedUnlessOverriddenByAnEmptyMethod() {
        ClassNode base = addMethod(newClass("Base"), ACC_PROTECTED, "finalize");
        base.methods.getFirst().instructions.insert(new InsnNode(Opcodes.NOP));
        GuestClass declaring = classes.loadClass(base);
        GuestClass inheriting = classes.loadClass(newClass("Inheriting", "Base"));
        GuestClass overriding = classes.loadClass(addMethod(newClass("Overriding", "Base"), ACC_PROTECTED, "finalize"));

        assertThat(Stream.of(declaring, inheriting, overriding)
                        .map(type -> type.getLayout().getShape().isFinalizable()))
                .containsExactly(true, true, false);
    }
}
