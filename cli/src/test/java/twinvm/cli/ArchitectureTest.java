package twinvm.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import twinvm.runtime.Vm;
import twinvm.workbench.Configuration;
import twinvm.workbench.Machine;

/** The structure that docs/architecture.md describes. The module descriptors enforce the arrows between modules. */
class ArchitectureTest {
    private static final String API = "twinvm.workbench";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/test/") && !location.contains("/jmh_generated/"))
            .importPackages("twinvm");

    /**
     * A package may use only those in layers to the left of its own, so none is in a cycle. A dot is the root package.
     * The API's facade uses every layer, and every layer its records, so it has no place in the order.
     */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            bootstraps | .
            runtime    | trap modules flags cache < logging hostio classfile heap < gc < gc.serial gc.marksweep \
                         < management.options classes < substitutions ops < objects < offheap < threads < linking < invoke < natives \
                         < natives.lang natives.io natives.unsafe natives.zip natives.modules natives.platform natives.linking \
                           management.metaspace management.references \
                         < natives.threads natives.reflect management.beans management.diagnostics < management < launch < .
            guest      | annotations < . system io linking text result < threads modules invoke reflect < lang memory < launch
            dispatch   | operations codegen < isa < code < loop jit profiling < interpreter .
            stackvm    | opcodes < decode < verify .
            regvm      | flow < dalvik.code bytecoded < dalvik.input dalvik.verify register256 accumulator < dalvik
            translator | . < ir desugar < frontend regalloc < opt.escape < opt < backend < backend.mir < backend.dalvik backend.jvm backend.register256 < backend.accumulator < pipeline < dexfile
            workbench  | text files < program machines.view < machines.spi < machines.translated < machines.bytecoded \
                         < machines.accumulator machines.register256 machines.stack machines.register machines.cache < machines < run \
                         < host < dexfile listing timing trace < jarfile trace.recorder compare < report
            benchmarks | suite results < plan report < harness < .
            lecture    | . < page < report stepper < lesson
            cli        | .
            """)
    void packagesAreLayered(String module, String layers) {
        String root = "twinvm." + module;
        Map<String, Integer> layerByPackage = new HashMap<>();
        String[] names = layers.split("<");
        for (int layer = 0; layer < names.length; layer++) {
            for (String name : names[layer].strip().split(" +")) {
                layerByPackage.put(name.equals(".") ? root : root + "." + name, layer);
            }
        }
        List<JavaClass> classes = PRODUCT.stream()
                .filter(type -> (type.getPackageName() + ".").startsWith(root + "."))
                .filter(type -> !type.getPackageName().equals(API))
                .toList();

        assertThat(layerByPackage.keySet())
                .containsExactlyInAnyOrderElementsOf(classes.stream()
                        .map(JavaClass::getPackageName)
                        .distinct()
                        .toList());
        assertThat(classes.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(dependency -> {
                            String origin = dependency.getOriginClass().getPackageName();
                            String target = dependency
                                    .getTargetClass()
                                    .getBaseComponentType()
                                    .getPackageName();
                            return !origin.equals(target)
                                    && layerByPackage.getOrDefault(target, -1) >= layerByPackage.get(origin);
                        }))
                .isEmpty();
    }

    @Test
    void onlyTheRegistryNamesAMachine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("twinvm.workbench.machines..")
                .and()
                .doNotBelongToAnyOf(Machine.class, Configuration.class)
                .should()
                .accessField(Machine.class, "STACK")
                .orShould()
                .accessField(Machine.class, "STACK_OPT")
                .orShould()
                .accessField(Machine.class, "REGISTER")
                .orShould()
                .accessField(Machine.class, "REGISTER256")
                .orShould()
                .accessField(Machine.class, "ACCUMULATOR")
                .check(PRODUCT);
    }

    @Test
    void onlyTheRegistryNamesACollector() {
        noClasses()
                .that()
                .resideOutsideOfPackage("twinvm.runtime.gc.*")
                .and()
                .doNotHaveSimpleName("CollectorRegistry")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("twinvm.runtime.gc.*")
                .check(PRODUCT);
    }

    @Test
    void theSsaFormAndItsPassesKnowNoDalvik() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..translator.ir", "..translator.frontend", "..translator.opt..", "..translator.regalloc")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.jf..")
                .check(PRODUCT);
    }

    @Test
    void theRegisterVmNeverReadsBytecode() {
        noClasses()
                .that()
                .resideInAPackage("twinvm.regvm..")
                .should()
                .dependOnClassesThat()
                .haveSimpleName("Bytecode")
                .check(PRODUCT);
    }

    @Test
    void dispatchNeedsTheVmOnlyToCreateTheInterpreter() {
        noClasses()
                .that()
                .resideInAPackage("twinvm.dispatch..")
                .and()
                .doNotHaveSimpleName("Interpreter")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Vm.class)
                .check(PRODUCT);
    }

    /** The two exceptions are memos of pure functions, whose entries hold no state of any VM. */
    @Test
    void hostCodeHasNoMutableStaticState() {
        assertThat(streamHostClasses()
                        .flatMap(type -> type.getFields().stream())
                        .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                        .filter(field -> !field.getModifiers().contains(JavaModifier.SYNTHETIC))
                        .filter(ArchitectureTest::isMutable)
                        .map(field -> field.getOwner().getSimpleName() + "." + field.getName()))
                .containsExactlyInAnyOrder("GeneratedLoops.MEMO", "FastPathInliner.RUNTIME_CLASSES");
    }

    @Test
    void noInternalApiOfTheJdkIsUsed() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("sun..", "jdk.internal..")
                .check(PRODUCT);
    }

    @Test
    void topLevelClassNamesAreUnique() {
        assertThat(streamHostClasses()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void theJavaApiShowsOnlyItsOwnTypesAndTheJdks() {
        assertThat(PRODUCT.stream()
                        .filter(type -> type.getPackageName().equals(API))
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream()))
                .isNotEmpty()
                .allMatch(type -> type.getPackageName().matches("twinvm\\.workbench|java\\..*|"));
    }

    /** Guest code and the benchmark programs run inside a VM, where their statics belong to that VM. */
    private static Stream<JavaClass> streamHostClasses() {
        return PRODUCT.stream().filter(type -> !type.getPackageName().matches("twinvm\\.(guest|benchmarks\\.suite).*"));
    }

    private static boolean isMutable(JavaField staticField) {
        if (!staticField.getModifiers().contains(JavaModifier.FINAL)) {
            return true;
        }
        try {
            Field field = staticField.reflect();
            field.setAccessible(true);
            Object value = field.get(null);
            String className = value.getClass().getName();
            return value instanceof Collection || value instanceof Map
                    ? !className.matches(".*(Immutable|Unmodifiable).*")
                    : value instanceof Appendable
                            || value instanceof ThreadLocal
                            || className.startsWith("java.util.concurrent.atomic");
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
