package twinvm.workbench.machines.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.runtime.Vm;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.translator.ClassLookup;
import twinvm.translator.opt.Pass;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.program.OpenProgram;

/** Everything that differs between machines, as the workbench needs it. Implementations are immutable. */
public interface MachineDefinition {
    /** The value of {@code --vm}, which also names the machine in labels, JSON and CSV. */
    String getName();

    InstructionSet getInstructionSet();

    /** Whether the translator produces its code, so that optimization levels and passes apply. */
    boolean takesOptimisationLevel();

    /** The passes of its back end, in the order in which the waterfall adds them; empty if it takes no level. */
    default List<Pass> getPasses() {
        return List.of();
    }

    default List<MachineParameter> getParameters() {
        return List.of();
    }

    /**
     * This machine with {@code values}, which are valid, for some of its parameters. The name of its {@link
     * twinvm.dispatch.isa.MachineDescriptor} must include them, because that is a key of the code cache.
     */
    default MachineDefinition withParameters(Map<String, String> values) {
        return this;
    }

    /** The value of {@code --vm} for the machine {@code name} with {@code parameters}. */
    static String formatVariant(String name, Map<String, String> parameters) {
        StringBuilder text = new StringBuilder(name);
        for (Map.Entry<String, String> parameter : parameters.entrySet()) {
            text.append(':').append(parameter.getKey()).append('=').append(parameter.getValue());
        }
        return text.toString();
    }

    /** Whether it executes dex and smali input. Every machine executes class files. */
    boolean runsDalvikInput();

    /** Whether {@code translate} can write its code as class files. */
    default boolean writesClassFiles() {
        return false;
    }

    default boolean canRun(OpenProgram program) {
        return runsDalvikInput() || !program.isDalvik();
    }

    /**
     * Creates the code source of a VM that is being constructed.
     *
     * @param options null exactly if {@link #takesOptimisationLevel} is false
     * @param dependencies the source of every class lookup that a translation uses
     * @param retainsCode whether a probe will query the code of the methods that have run
     */
    CodeSource createCodeSource(
            Vm vm, @Nullable TranslatorOptions options, TranslationDependencies dependencies, boolean retainsCode);

    /**
     * Lists the code that the machine would execute for {@code method}, without starting a VM.
     *
     * @param owner a class of a kind that the machine can run
     * @param options null exactly if {@link #takesOptimisationLevel} is false
     * @param classes resolves class names for the translator
     */
    ListedCode listCode(
            ClassDefinition owner, MethodNode method, @Nullable TranslatorOptions options, ClassLookup classes);
}
