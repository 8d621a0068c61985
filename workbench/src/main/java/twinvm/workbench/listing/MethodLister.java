package twinvm.workbench.listing;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.regvm.dalvik.input.DexClass;
import twinvm.runtime.classes.JdkClasses;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.runtime.trap.GuestFault;
import twinvm.translator.ClassLookup;
import twinvm.translator.SourceMethod;
import twinvm.translator.TranslationException;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.InputException;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.ListedCode;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.ProgramCode;

/** Selects a program's methods and creates their listings, without running them. */
public final class MethodLister {
    private final ProgramCode code;
    private final JdkClasses jdk = new JdkClasses();
    private final Map<String, Optional<ClassDefinition>> definitions = new HashMap<>();
    private final Map<String, List<String>> sourceByClass = new HashMap<>();
    private final Map<@Nullable File, List<String>> sourceByFile = new HashMap<>();

    /** A method that has code. */
    public record Method(ClassDefinition owner, MethodNode node) {
        /** Such as {@code com.example.Man.work()I}. */
        public String getName() {
            return owner.getNode().name.replace('/', '.') + "." + node.name + node.desc;
        }

        /** Whether the input is Dalvik code, so that it has no bytecode. */
        public boolean isDalvik() {
            return owner instanceof DexClass;
        }
    }

    public MethodLister(ProgramCode code) {
        this.code = code;
    }

    /**
     * The input's methods that match {@code filter}. A pattern with no match there may be the qualified name of a
     * library or JDK class.
     */
    public List<Method> selectMethods(MethodFilter filter) {
        List<Method> inputMethods = listMethods(
                code.inputClasses().listClassNames().stream().sorted().toList());
        return filter.splitPatterns().stream()
                .flatMap(pattern -> selectMethods(pattern, inputMethods).stream())
                .distinct()
                .toList();
    }

    private List<Method> selectMethods(MethodFilter filter, List<Method> inputMethods) {
        List<Method> selected = filterMethods(inputMethods, filter);
        if (selected.isEmpty()) {
            selected = filterMethods(listMethods(filter.listCandidateClasses()), filter);
        }
        if (selected.isEmpty()) {
            throw new InputException(filter.describeNoMatch(
                    code.name(), inputMethods.stream().map(Method::getName).toList()));
        }
        return selected;
    }

    private static List<Method> filterMethods(List<Method> methods, MethodFilter filter) {
        return methods.stream()
                .filter(method -> filter.matches(method.getName()))
                .toList();
    }

    private List<Method> listMethods(List<String> classNames) {
        List<Method> methods = new ArrayList<>();
        for (String name : classNames) {
            findDefinition(name)
                    .ifPresent(owner -> owner.getNode().methods.stream()
                            .filter(method -> (method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0)
                            .forEach(method -> methods.add(new Method(owner, method))));
        }
        return methods;
    }

    private Optional<ClassDefinition> findDefinition(String name) {
        return definitions.computeIfAbsent(name, key -> {
            ClassDefinition found = code.classPath().findClass(key);
            return Optional.ofNullable(found == null ? jdk.findClass(key) : found);
        });
    }

    /** The method of this code with the same name as {@code method}, unless its compiler removed it. */
    public Optional<Method> findEquivalentMethod(Method method) {
        return findMethod(method.getName());
    }

    /** The method with exactly this {@link Method#getName}, unless its class was defined at run time. */
    public Optional<Method> findMethod(String name) {
        String owner = name.substring(0, name.lastIndexOf('.')).replace('.', '/');
        return listMethods(List.of(owner)).stream()
                .filter(method -> method.getName().equals(name))
                .findFirst();
    }

    /** Lists {@code method} for {@code machine}, which can run its input. {@code options} is null if it takes no level. */
    public MethodListing createListing(Method method, MachineDefinition machine, @Nullable TranslatorOptions options) {
        String owner = method.owner().getNode().name;
        List<String> source = sourceByClass.computeIfAbsent(
                owner,
                name -> sourceByFile.computeIfAbsent(code.findSourceFile(name), file -> code.readSourceLines(name)));
        try {
            ListedCode bytecode = method.isDalvik() || options == null
                    ? ListedCode.ABSENT
                    : Machines.get(Machines.BASELINE).listCode(method.owner(), method.node(), null, new Classes());
            return new MethodListing(
                    method.getName(),
                    source,
                    bytecode,
                    machine.listCode(method.owner(), method.node(), options, new Classes()));
        } catch (GuestFault | TranslationException e) {
            throw new InputException(method.owner().getLocation() + ": " + e.getMessage());
        }
    }

    /** Resolves classes for the translator as a run would. */
    private final class Classes implements ClassLookup {
        @Override
        public @Nullable ClassNode findClass(String name) {
            return findDefinition(name).map(ClassDefinition::getNode).orElse(null);
        }

        @Override
        public @Nullable SourceMethod findMethodBody(String owner, String name, String descriptor) {
            for (Method method : listMethods(List.of(owner))) {
                if (method.node().name.equals(name)
                        && method.node().desc.equals(descriptor)
                        && method.owner() instanceof BytecodeDefinition definition) {
                    MethodBytecode bytecode = definition.parseBytecode(name, descriptor);
                    return new SourceMethod(owner, bytecode.node(), bytecode.offsets());
                }
            }
            return null;
        }
    }
}
