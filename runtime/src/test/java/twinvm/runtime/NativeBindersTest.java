package twinvm.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.JdkClasses;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.substitutions.SubstitutedClass;
import twinvm.runtime.substitutions.SubstitutionRegistry;

/**
 * Natives are bound by comparing names with string literals, in methods whose names start with {@code bind}. These
 * tests offer every binder each method of each class that those literals name, and of each guest class.
 */
class NativeBindersTest {
    private static final Path INTRINSICS_FILE = Path.of("src/test/intrinsics.txt");

    /** The names that only the JDK for Windows has. */
    private static final Set<String> WINDOWS_NAMES =
            Set.of("java/io/WinNTFileSystem", "environmentBlock", "getDriveDirectory", "listRoots0");

    /** The literals that a binder compares with a class name, a method name, a descriptor or a signature. */
    private static final Set<String> COMPARED_NAMES = new TreeSet<>();

    /** By method, the number of binders that bind it. */
    private static final Map<GuestMethod, Long> BINDING_COUNTS = new LinkedHashMap<>();

    @BeforeAll
    static void bindAllMethods() throws Exception {
        for (String name : CompiledClasses.list("twinvm/runtime")) {
            ClassNode type = new ClassNode();
            new ClassReader(name).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            type.methods.stream()
                    .filter(method -> method.name.startsWith("bind"))
                    .forEach(NativeBindersTest::collectComparedNames);
        }
        Set<String> classNames = new TreeSet<>();
        COMPARED_NAMES.stream().filter(name -> name.matches("\\w+(/[\\w$]+)+")).forEach(classNames::add);
        CompiledClasses.list(JdkClasses.GUEST_PACKAGE).stream()
                .map(new SubstitutionRegistry()::mapToTargets)
                .forEach(classNames::add);

        // No guest code runs, so the VM needs no class path and no engine.
        Vm vm = new Vm(new VmOptions(), _ -> null, _ -> null);
        List<NativeBinder> binders = NativeBinders.createAll(vm);
        MethodArea methodArea = vm.getMethodArea();
        for (String name : classNames) {
            if (methodArea.findClass(methodArea.getBootLoader(), name) instanceof GuestClass type) {
                for (MethodNode node : type.getNode().methods) {
                    GuestMethod method = type.getDeclaredMethod(node.name + node.desc);
                    BINDING_COUNTS.put(
                            method,
                            binders.stream()
                                    .filter(binder -> binder.bind(method) != null)
                                    .count());
                }
            }
        }
    }

    private static void collectComparedNames(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LdcInsnNode load
                    && load.cst instanceof String literal
                    && ((load.getNext() instanceof MethodInsnNode call && call.name.equals("equals"))
                            || (load.getPrevious() instanceof VarInsnNode && isFollowedByCall(load, "bindIfNamed")))) {
                COMPARED_NAMES.add(literal);
            }
        }
    }

    /** Whether a method named {@code methodName} is called after {@code start} in the same basic block. */
    private static boolean isFollowedByCall(AbstractInsnNode start, String methodName) {
        for (var next = start; next != null && !(next instanceof LabelNode); next = next.getNext()) {
            if (next instanceof MethodInsnNode call && call.name.equals(methodName)) {
                return true;
            }
        }
        return false;
    }

    private static Stream<GuestMethod> findMethodsWithBindingCount(long minimum, long maximum) {
        return BINDING_COUNTS.entrySet().stream()
                .filter(entry -> entry.getValue() >= minimum && entry.getValue() <= maximum)
                .map(Map.Entry::getKey);
    }

    private static Stream<GuestMethod> findBoundMethods() {
        return findMethodsWithBindingCount(1, Long.MAX_VALUE);
    }

    private static String formatMethod(GuestMethod method) {
        return method.getOwner().getName() + "." + method.getSignature();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "the expected names are those of the JDK for Linux")
    void everyNameInABinderSelectsABoundMethod() {
        Set<String> usedNames = new HashSet<>(WINDOWS_NAMES);
        findBoundMethods()
                .forEach(method -> usedNames.addAll(List.of(
                        method.getOwner().getName(), method.getName(), method.getDescriptor(), method.getSignature())));

        assertThat(COMPARED_NAMES).contains("arraycopy", "java/lang/System");
        assertThat(COMPARED_NAMES.stream().filter(name -> !usedNames.contains(name)))
                .isEmpty();
    }

    @Test
    void everyNativeThatGuestCodeDeclaresIsBound() {
        assertThat(findBoundMethods()).anyMatch(NativeBindersTest::isGuestNative);
        assertThat(findMethodsWithBindingCount(0, 0)
                        .filter(NativeBindersTest::isGuestNative)
                        .map(NativeBindersTest::formatMethod))
                .isEmpty();
    }

    private static boolean isGuestNative(GuestMethod method) {
        return method.hasAnyFlag(Opcodes.ACC_NATIVE)
                && (method.hasAnyFlag(SubstitutedClass.ACC_INJECTED)
                        || method.getOwner().getName().startsWith(JdkClasses.GUEST_PACKAGE));
    }

    @Test
    void noMethodIsBoundTwice() {
        assertThat(findMethodsWithBindingCount(2, Long.MAX_VALUE).map(NativeBindersTest::formatMethod))
                .isEmpty();
    }

    /** A binder that matches a bare name also matches overloads, and methods of the other classes that it serves. */
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "the expected names are those of the JDK for Linux")
    void onlyTheListedIntrinsicsReplaceBytecode() throws IOException {
        List<String> expected = Files.readAllLines(INTRINSICS_FILE).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
        List<String> actual = findBoundMethods()
                .filter(method -> !method.hasAnyFlag(Opcodes.ACC_NATIVE))
                .map(NativeBindersTest::formatMethod)
                .toList();

        assertThat(actual).containsExactlyInAnyOrderElementsOf(expected);
    }
}
