package twinvm.runtime.classes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static twinvm.runtime.classes.TestClasses.addMethod;
import static twinvm.runtime.classes.TestClasses.assertFault;
import static twinvm.runtime.classes.TestClasses.newClass;
import static twinvm.runtime.classes.TestClasses.toBytes;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classfile.ClassFile;

class ClassDefinerTest {
    private final TestClasses classes = new TestClasses();

    @Test
    void cyclicSuperclassesAreRejected() {
        classes.addToClassPath(newClass("First", "Second"));

        assertFault(ClassCircularityError.class, "Second", () -> classes.loadClass(newClass("Second", "First")));
    }

    @Test
    void definitionSucceedsOnceItsMissingSuperclassIsAvailable() {
        ClassNode derived = newClass("Derived", "Base");
        assertFault(NoClassDefFoundError.class, "Base", () -> classes.loadClass(derived));

        GuestClass base = classes.loadClass(newClass("Base"));

        assertThat(classes.loadClass(derived).getSuperclass()).isSameAs(base);
    }

    @ParameterizedTest
    @CsvSource({"java/lang/String, cannot inherit from final class", "java/lang/Runnable, as super class"})
    void illegalSuperclassIsRejected(String superName, String expectedMessage) {
        assertFault(
                IncompatibleClassChangeError.class,
                expectedMessage,
                () -> classes.loadClass(newClass("Derived", superName)));
    }

    @Test
    void unloadedHiddenClassFreesItsIds() {
        GuestClass host = classes.loadClass(newClass("Host"));
        ClassFile file = ClassFile.parseTrusted(toBytes(addMethod(newClass("Hidden"), ACC_STATIC, "run")), "test");
        GuestClass first = classes.methodArea.getDefiner().defineHidden(host, file, false, false);
        classes.loadClass(addMethod(newClass("Later"), ACC_STATIC, "run"));

        classes.methodArea.unload(first.getHiddenData());
        classes.methodArea.purgeUnloadedClasses();
        GuestClass second = classes.methodArea.getDefiner().defineHidden(host, file, false, false);

        assertThat(second.getId()).isEqualTo(first.getId());
        assertThat(classes.methodArea
                        .getMethodById(first.getDeclaredMethod("run()V").getId())
                        .getOwner())
                .isSameAs(second);
    }
}
