package twinvm.bootstraps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Runs javac's call sites twice on the host JVM: linked by the JDK's bootstrap methods, and expanded. */
class CallSiteExpanderTest {
    private static final String EXAMPLES = "CallSiteExamples";

    @TempDir
    static Path outputDirectory;

    /** Collects the lambda classes of {@code hostClass} in {@code classes}, as members of the examples' nest. */
    private record Context(ClassNode hostClass, List<ClassNode> classes) implements CallSiteExpander.HostClassContext {
        @Override
        public ClassNode getNode() {
            return hostClass;
        }

        @Override
        public ClassNode newLambdaClass() {
            ClassNode lambda = new ClassNode();
            String name = hostClass.name + "$$Lambda" + classes.size();
            lambda.visit(hostClass.version, ACC_FINAL | ACC_SYNTHETIC, name, null, Snippet.OBJECT, null);
            lambda.visitNestHost(EXAMPLES);
            findExamplesClass(classes).visitNestMember(name);
            classes.add(lambda);
            return lambda;
        }

        @Override
        public void pushConstant(Object constant, Snippet code) {
            code.visitLdcInsn(constant);
        }
    }

    @BeforeAll
    static void compileExamples() {
        String source = "src/test/programs/" + EXAMPLES + ".java";
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "-proc:none", "-d", outputDirectory.toString(), source);
        assertThat(status).isZero();
    }

    private static List<ClassNode> readClasses() throws IOException {
        List<ClassNode> classes = new ArrayList<>();
        try (Stream<Path> files = Files.list(outputDirectory)) {
            for (Path file : files.sorted().toList()) {
                ClassNode node = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(node, ClassReader.SKIP_FRAMES);
                classes.add(node);
            }
        }
        return classes;
    }

    private static ClassNode findExamplesClass(List<ClassNode> classes) {
        return classes.stream()
                .filter(node -> node.name.equals(EXAMPLES))
                .findFirst()
                .orElseThrow();
    }

    /** Replaces every call site in {@code classes}, and adds the lambda classes to that list. */
    private static void expandAll(List<ClassNode> classes) {
        for (ClassNode node : List.copyOf(classes)) {
            for (MethodNode method : node.methods) {
                for (AbstractInsnNode instruction : method.instructions.toArray()) {
                    if (instruction instanceof InvokeDynamicInsnNode site) {
                        Snippet code = new Snippet(method.maxLocals);
                        assertThat(CallSiteExpander.expand(site, new Context(node, classes), code))
                                .as("%s in %s.%s", site.name, node.name, method.name)
                                .isTrue();
                        code.replace(site, method, method.maxStack);
                    }
                }
            }
        }
    }

    private static List<?> runExample(List<ClassNode> classes, String methodName) throws ReflectiveOperationException {
        return (List<?>) new NodeClassLoader(classes)
                .loadClass(EXAMPLES)
                .getMethod(methodName)
                .invoke(null);
    }

    /** The first site in the method {@code methodName} of the examples. */
    private static InvokeDynamicInsnNode findSite(List<ClassNode> classes, String methodName) {
        return findExamplesClass(classes).methods.stream()
                .filter(method -> method.name.equals(methodName))
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .filter(InvokeDynamicInsnNode.class::isInstance)
                .map(InvokeDynamicInsnNode.class::cast)
                .findFirst()
                .orElseThrow();
    }

    private static boolean canExpand(InvokeDynamicInsnNode site, List<ClassNode> classes) {
        return CallSiteExpander.expand(site, new Context(findExamplesClass(classes), classes), new Snippet(0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lambdas",
                "lambdaArgumentChecks",
                "markersAndBridges",
                "serializableLambdas",
                "stringConcatenation",
                "recordMethods",
                "patternSwitches"
            })
    void expandedSitesGiveTheResultsOfTheBootstrapMethods(String methodName) throws Exception {
        List<?> expected = runExample(readClasses(), methodName);
        List<ClassNode> classes = readClasses();

        expandAll(classes);

        assertThat(runExample(classes, methodName)).isNotEmpty().isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lambdas", "stringConcatenation"})
    void siteThatItsBootstrapMethodRejectsIsNotExpanded(String methodName) throws Exception {
        List<ClassNode> classes = readClasses();
        InvokeDynamicInsnNode site = findSite(classes, methodName);
        site.bsmArgs[0] = "neither a method type nor a recipe with arguments";

        assertThatThrownBy(() -> runExample(classes, methodName))
                .isInstanceOf(InvocationTargetException.class)
                .hasCauseInstanceOf(BootstrapMethodError.class);
        assertThat(canExpand(site, classes)).isFalse();
    }

    @Test
    void siteOfAnUnknownBootstrapMethodIsNotExpanded() throws IOException {
        List<ClassNode> classes = readClasses();
        InvokeDynamicInsnNode site = findSite(classes, "lambdas");
        site.bsm = new Handle(H_INVOKESTATIC, "CustomFactory", site.bsm.getName(), site.bsm.getDesc(), false);

        assertThat(canExpand(site, classes)).isFalse();
    }

    @Test
    void javacOutputNeedsNoIntNarrowing() throws IOException {
        assertThat(readClasses())
                .isNotEmpty()
                .allSatisfy(node -> assertThat(node.methods)
                        .noneMatch(method -> new IntNarrowing(node.name, method, false).isNeeded()));
    }
}
