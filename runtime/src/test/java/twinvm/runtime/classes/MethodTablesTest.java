package twinvm.runtime.classes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static twinvm.runtime.classes.TestClasses.addMethod;
import static twinvm.runtime.classes.TestClasses.assertFault;
import static twinvm.runtime.classes.TestClasses.newClass;
import static twinvm.runtime.classes.TestClasses.newInterface;

import org.junit.jupiter.api.Test;
import org.objectweb.asm.tree.ClassNode;

class MethodTablesTest {
    private final TestClasses classes = new TestClasses();

    @Test
    void overridingMethodTakesTheInheritedIndex() {
        GuestMethod inherited = classes.loadClass(addMethod(newClass("a/Base"), ACC_PROTECTED, "run"))
                .getDeclaredMethod("run()V");
        GuestClass derived = classes.loadClass(addMethod(newClass("b/Derived", "a/Base"), ACC_PUBLIC, "run"));

        assertThat(derived.virtualTable).hasSameSizeAs(inherited.getOwner().virtualTable);
        assertThat(derived.virtualTable[inherited.getTableIndex()]).isSameAs(derived.getDeclaredMethod("run()V"));
    }

    @Test
    void packagePrivateMethodIsNotOverriddenFromAnotherPackage() {
        GuestMethod inherited =
                classes.loadClass(addMethod(newClass("a/Base"), 0, "run")).getDeclaredMethod("run()V");
        GuestClass derived = classes.loadClass(addMethod(newClass("b/Derived", "a/Base"), ACC_PUBLIC, "run"));

        assertThat(derived.virtualTable[inherited.getTableIndex()]).isSameAs(inherited);
        assertThat(derived.virtualTable).endsWith(derived.getDeclaredMethod("run()V"));
    }

    @Test
    void overridingAFinalMethodFailsAndConsumesNoClassId() {
        GuestClass base = classes.loadClass(addMethod(newClass("Base"), ACC_PUBLIC | ACC_FINAL, "run"));

        assertFault(
                IncompatibleClassChangeError.class,
                "overrides final method",
                () -> classes.loadClass(addMethod(newClass("Derived", "Base"), ACC_PUBLIC, "run")));
        assertThat(classes.loadClass(newClass("Next")).getId()).isEqualTo(base.getId() + 2);
    }

    @Test
    void interfaceTableKeepsEverySelectionWhenItGrows() {
        ClassNode declaring = newInterface("Many");
        ClassNode implementing = newClass("Implementation", "java/lang/Object", "Many");
        for (int i = 0; i < 20; i++) {
            addMethod(declaring, ACC_PUBLIC | ACC_ABSTRACT, "m" + i);
            addMethod(implementing, ACC_PUBLIC, "m" + i);
        }
        GuestClass declared = classes.loadClass(declaring);
        GuestClass receiver = classes.loadClass(implementing);

        for (int round = 0; round < 2; round++) {
            for (GuestMethod method : declared.getMethods()) {
                assertThat(selectInterface(receiver, method))
                        .isSameAs(receiver.getDeclaredMethod(method.getSignature()));
            }
        }
    }

    @Test
    void maximallySpecificDefaultMethodIsSelected() {
        GuestClass top = classes.loadClass(addMethod(newInterface("Top"), ACC_PUBLIC, "run"));
        GuestClass middle = classes.loadClass(addMethod(newInterface("Middle", "Top"), ACC_PUBLIC, "run"));
        GuestClass receiver = classes.loadClass(newClass("Receiver", "java/lang/Object", "Top", "Middle"));

        assertThat(selectInterface(receiver, top.getDeclaredMethod("run()V")))
                .isSameAs(middle.getDeclaredMethod("run()V"));
    }

    @Test
    void unrelatedDefaultMethodsConflict() {
        GuestClass left = classes.loadClass(addMethod(newInterface("Left"), ACC_PUBLIC, "run"));
        classes.loadClass(addMethod(newInterface("Right"), ACC_PUBLIC, "run"));
        GuestClass receiver = classes.loadClass(newClass("Receiver", "java/lang/Object", "Left", "Right"));

        assertFault(
                IncompatibleClassChangeError.class,
                "Conflicting default methods",
                () -> selectInterface(receiver, left.getDeclaredMethod("run()V")));
    }

    private GuestMethod selectInterface(GuestClass receiver, GuestMethod method) {
        classes.methodArea.getMethodRegistry().assignInterfaceKey(method);
        return MethodTables.selectInterface(receiver, method);
    }
}
