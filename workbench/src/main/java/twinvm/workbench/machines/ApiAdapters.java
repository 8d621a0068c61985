package twinvm.workbench.machines;

import java.util.Objects;
import twinvm.dispatch.interpreter.DispatchTechnique;
import twinvm.dispatch.operations.InstructionCategory;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Category;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.InputException;

/**
 * Converts between the types of the public API and those of the modules below it, which the API must not expose. The
 * switches are exhaustive, so a constant that is added on one side only does not compile.
 */
public final class ApiAdapters {
    private ApiAdapters() {}

    /** The level and passes of {@code configuration}, which must have a level. */
    public static TranslatorOptions toTranslatorOptions(Configuration configuration) {
        TranslatorOptions options = switch (Objects.requireNonNull(configuration.opt())) {
            case NAIVE -> TranslatorOptions.NAIVE;
            case COPY -> TranslatorOptions.COPY;
            case FULL -> TranslatorOptions.FULL;
        };
        for (String passSwitch : configuration.passes()) {
            boolean disabled = passSwitch.startsWith("-");
            String name = disabled || passSwitch.startsWith("+") ? passSwitch.substring(1) : passSwitch;
            int index = Machines.listPassNames().indexOf(name);
            if (index < 0) {
                throw new InputException("--passes: unknown pass '" + name + "'; the passes are "
                        + String.join(", ", Machines.listPassNames()));
            }
            options = options.withPass(Machines.listPasses().get(index), !disabled);
        }
        return options;
    }

    public static DispatchTechnique toTechnique(Dispatch dispatch) {
        return switch (dispatch) {
            case SWITCH -> DispatchTechnique.SWITCH;
            case SUPER -> DispatchTechnique.SUPER;
            case INLINE -> DispatchTechnique.INLINE;
        };
    }

    public static Category toCategory(InstructionCategory category) {
        return switch (category) {
            case MOVE -> Category.MOVE;
            case CONSTANT -> Category.CONSTANT;
            case ARITHMETIC -> Category.ARITHMETIC;
            case BRANCH -> Category.BRANCH;
            case FIELD_OR_ARRAY -> Category.FIELD_OR_ARRAY;
            case CALL -> Category.CALL;
            case OTHER -> Category.OTHER;
        };
    }
}
