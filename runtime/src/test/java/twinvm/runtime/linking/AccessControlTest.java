package twinvm.runtime.linking;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static twinvm.runtime.classes.TestClasses.addField;
import static twinvm.runtime.classes.TestClasses.addMethod;
import static twinvm.runtime.classes.TestClasses.assertFault;
import static twinvm.runtime.classes.TestClasses.newClass;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.TestClasses;

class AccessControlTest {
    private final TestClasses classes = new TestClasses();
    private final AccessControl accessControl = new AccessControl(new UserLoaders(classes.objects, classes.source));

    /** The rules of JVMS §5.4.4, for an instance field of {@code a/Owner} that is named through the accessing class. */
    @ParameterizedTest
    @CsvSource({
        "public, b/Other, false, true",
        "protected, a/Other, false, true",
        "protected, b/Other, false, false",
        "protected, b/Other, true, true",
        "package, a/Other, false, true",
        "package, b/Other, true, false",
        "private, a/Other, true, false"
    })
    void fieldAccessDependsOnVisibilityPackageAndInheritance(
            String visibility, String className, boolean isSubclass, boolean isAllowed) {
        int access = switch (visibility) {
            case "public" -> ACC_PUBLIC;
            case "protected" -> ACC_PROTECTED;
            case "private" -> ACC_PRIVATE;
            default -> 0;
        };
        GuestClass owner = classes.loadClass(addField(newClass("a/Owner"), access, "value", "I"));
        GuestClass from = classes.loadClass(newClass(className, isSubclass ? "a/Owner" : "java/lang/Object"));

        ThrowingCallable check =
                () -> accessControl.checkField(from, isSubclass ? from : owner, owner.findField("value"));

        if (isAllowed) {
            assertThatCode(check).doesNotThrowAnyException();
        } else {
            assertFault(IllegalAccessError.class, "field a.Owner.value", check);
        }
    }

    @Test
    void protectedInstanceFieldIsInaccessibleThroughASiblingClass() {
        GuestClass owner = classes.loadClass(addField(newClass("a/Owner"), ACC_PROTECTED, "value", "I"));
        GuestClass from = classes.loadClass(newClass("b/Left", "a/Owner"));
        GuestClass sibling = classes.loadClass(newClass("b/Right", "a/Owner"));

        assertFault(
                IllegalAccessError.class,
                "protected field",
                () -> accessControl.checkField(from, sibling, owner.findField("value")));
    }

    @Test
    void privateFieldIsAccessibleOnlyToListedNestMembers() {
        ClassNode hostNode = addField(newClass("Host"), ACC_PRIVATE, "value", "I");
        hostNode.visitNestMember("Listed");
        GuestClass host = classes.loadClass(hostNode);
        GuestField field = host.findField("value");

        assertThatCode(() -> accessControl.checkField(loadNestMember("Listed"), host, field))
                .doesNotThrowAnyException();
        assertFault(
                IllegalAccessError.class,
                "not listed as a nest member",
                () -> accessControl.checkField(loadNestMember("Unlisted"), host, field));
    }

    @Test
    void classInAPackageThatIsNotExportedIsInaccessible() {
        GuestClass from = classes.loadClass(newClass("Main"));
        GuestClass internal = classes.methodArea.loadLibraryClass("jdk/internal/misc/VM");

        assertFault(
                IllegalAccessError.class,
                "does not export jdk.internal.misc",
                () -> accessControl.checkClass(from, internal));
    }

    @Test
    void finalFieldIsWritableOnlyInAnInitializer() {
        ClassNode node = addField(newClass("Owner"), ACC_FINAL, "value", "I");
        GuestClass owner = classes.loadClass(addMethod(addMethod(node, 0, "<init>"), 0, "run"));
        GuestField field = owner.findField("value");

        assertThatCode(() -> AccessControl.checkWrite(owner.getDeclaredMethod("<init>()V"), field))
                .doesNotThrowAnyException();
        assertFault(
                IllegalAccessError.class,
                "different method (run)",
                () -> AccessControl.checkWrite(owner.getDeclaredMethod("run()V"), field));
    }

    private GuestClass loadNestMember(String name) {
        ClassNode node = newClass(name);
        node.visitNestHost("Host");
        return classes.loadClass(node);
    }
}
