package twinvm.runtime.substitutions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;
import twinvm.runtime.CompiledClasses;
import twinvm.runtime.classes.JdkClasses;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.ClassFile;

/** Substitutions, aliases and redirects name the JDK's classes and members in strings that javac cannot check. */
class SubstitutionsTest {
    /** The classes that the JDK has on only some operating systems. */
    private static final Set<String> PLATFORM_SPECIFIC = Set.of("java/io/UnixFileSystem", "java/io/WinNTFileSystem");

    private final JdkClasses jdk = new JdkClasses();
    private final SubstitutedLibrary library = new SubstitutedLibrary(jdk);
    private final SubstitutionRegistry registry = new SubstitutionRegistry();
    private final Map<String, Optional<BytecodeDefinition>> definitions = new HashMap<>();

    private Optional<BytecodeDefinition> findClass(String name) {
        return definitions.computeIfAbsent(
                name, _ -> Optional.ofNullable((BytecodeDefinition) library.findClass(name)));
    }

    /** Checks the guest classes, and their targets with every substitution applied. */
    @Test
    void everyTargetAndEveryMemberThatGuestCodeUsesExists() throws Exception {
        Set<String> missing = new TreeSet<>();
        for (String guestClass : CompiledClasses.list(JdkClasses.GUEST_PACKAGE)) {
            String name = registry.mapToTargets(guestClass);
            try {
                findClass(name).ifPresentOrElse(type -> findMissingMembers(type, missing), () -> missing.add(name));
            } catch (IllegalStateException e) {
                missing.add(e.getMessage());
            }
        }
        assertThat(missing).isEmpty();
    }

    private void findMissingMembers(BytecodeDefinition type, Set<String> missing) {
        for (MethodNode method : type.getNode().methods) {
            boolean isGuestCode = type instanceof SubstitutedClass substituted
                    ? substituted.hasSubstitutedBody(method)
                    : type.getNode().name.startsWith(JdkClasses.GUEST_PACKAGE);
            if (!isGuestCode || (method.access & (Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) != 0) {
                continue;
            }
            for (AbstractInsnNode instruction :
                    type.parseBytecode(method.name, method.desc).node().instructions) {
                if (instruction instanceof FieldInsnNode field && !isResolvable(field)) {
                    missing.add(field.owner + "." + field.name + ":" + field.desc);
                } else if (instruction instanceof MethodInsnNode call && !isResolvable(call)) {
                    missing.add(call.owner + "." + call.name + call.desc);
                }
            }
        }
    }

    private boolean isResolvable(FieldInsnNode access) {
        return matchesSupertype(
                access.owner,
                type -> type.fields.stream()
                        .anyMatch(field -> field.name.equals(access.name) && field.desc.equals(access.desc)));
    }

    private boolean isResolvable(MethodInsnNode call) {
        boolean isPolymorphic = call.owner.matches("java/lang/invoke/(Method|Var)Handle");
        return matchesSupertype(
                call.owner.startsWith("[") ? "java/lang/Object" : call.owner,
                type -> type.methods.stream()
                        .anyMatch(method ->
                                method.name.equals(call.name) && (isPolymorphic || method.desc.equals(call.desc))));
    }

    private boolean matchesSupertype(String name, Predicate<ClassNode> predicate) {
        ClassNode type = name == null
                ? null
                : findClass(name).map(BytecodeDefinition::getNode).orElse(null);
        return type != null
                && (predicate.test(type)
                        || matchesSupertype(type.superName, predicate)
                        || type.interfaces.stream().anyMatch(other -> matchesSupertype(other, predicate)));
    }

    @Test
    void everyClassWithSubstitutionAnnotationsIsRegistered() throws Exception {
        List<String> annotatedClasses = CompiledClasses.list(JdkClasses.GUEST_PACKAGE).stream()
                .filter(this::hasSubstitutionAnnotation)
                .toList();

        assertThat(annotatedClasses)
                .isNotEmpty()
                .allSatisfy(name -> assertThat(registry.getSubstitutions(registry.mapToTargets(name)))
                        .contains(name));
    }

    private boolean hasSubstitutionAnnotation(String className) {
        Set<String> descriptors = Set.of(
                Type.getDescriptor(Substitute.class),
                Type.getDescriptor(Original.class),
                Type.getDescriptor(InterceptReads.class));
        return jdk.findClass(className).getNode().methods.stream()
                .flatMap(
                        method -> Stream.ofNullable(method.invisibleAnnotations).flatMap(List::stream))
                .anyMatch(annotation -> descriptors.contains(annotation.desc));
    }

    @Test
    void everyRedirectedClassHasACallThatIsRedirectedToAnExistingMethod() {
        List<String> unchangedClasses = new ArrayList<>();
        for (String name : CallRedirects.getTopLevelClassNames()) {
            ClassFile file = jdk.findClass(name);
            if (file == null && PLATFORM_SPECIFIC.contains(name)) {
                continue;
            }
            assertThat(file).as(name).isNotNull();
            List<String> nest = new ArrayList<>(Objects.requireNonNullElse(file.getNode().nestMembers, List.of()));
            nest.add(name);
            List<MethodInsnNode> calls = nest.stream()
                    .flatMap(member -> findRedirectedCalls(member).stream())
                    .toList();
            assertThat(calls).as(name).allMatch(this::isResolvable);
            if (calls.isEmpty()) {
                unchangedClasses.add(name);
            }
        }
        assertThat(unchangedClasses).isEmpty();
    }

    private List<MethodInsnNode> findRedirectedCalls(String className) {
        ClassNode type = new ClassNode();
        new ClassReader(jdk.findClass(className).getBytes()).accept(type, ClassReader.SKIP_FRAMES);
        List<MethodInsnNode> redirected = new ArrayList<>();
        for (MethodNode method : type.methods) {
            Map<MethodInsnNode, String> originalTargets = new HashMap<>();
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call) {
                    originalTargets.put(call, call.owner + call.name);
                }
            }
            CallRedirects.apply(className, method.instructions);
            originalTargets.forEach((call, target) -> {
                if (!target.equals(call.owner + call.name)) {
                    redirected.add(call);
                }
            });
        }
        return redirected;
    }

    @Test
    void substitutionOfAMissingMemberIsRejected() {
        SubstitutedClass target = new SubstitutedClass(jdk.findClass("java/lang/Object"));

        assertThatThrownBy(() -> target.apply(jdk.findClass("twinvm/guest/lang/RuntimeSubstitution")))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("java/lang/Object has no loadLibrary0");
    }
}
