package twinvm.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import twinvm.dispatch.isa.InstructionFormat;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.workbench.Machine;
import twinvm.workbench.machines.Machines;

/** Generates docs/opcodes.md from the opcode tables. */
final class OpcodeReference {
    private static final String INTRODUCTION = """
            # Opcodes

            This page is generated from the opcode tables. After changing a table or an operation, update it and the printed loops
            with `mvn -pl cli -am test -Dtest=GeneratedDocsTest -Dsurefire.failIfNoSpecifiedTests=false -Dgolden.update`.

            A handler reads `operation(sources):consumer`. The operation is a method in `twinvm.dispatch.operations`, which all VMs share,
            and it determines the category under which the opcode is counted. `twinvm loop MNEMONIC` prints an opcode's case as Java.

            | Source | The operand is |
            |---|---|
            | `pop`, `peek` | On top of the operand stack, from which it is removed or not |
            | `slot` | In a local variable or register |
            | `literal` | In the instruction: a constant, or the field offset or table index that linking found |
            | `first_argument`, `last_argument` | In a call's argument list |

            | Consumer | The result is |
            |---|---|
            | `push`, `store` | Written to the operand stack, or to a local variable or register |
            | `jump`, `switch` | The condition of a jump, or the address to jump to |
            | `call`, `return`, `throw` | The method to call, the value to return, or the exception to throw |
            | `none` | Absent |

            Where an opcode has several handlers, its operand selects one. A call lists its usual handler; the linker substitutes another
            where the resolved method requires it, such as `callDirect` for a private method.
            """;

    private OpcodeReference() {}

    static String formatPage() {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (Machine machine : Machine.values()) {
            page.append(formatMachine(
                    Machines.get(machine).getName(), Machines.get(machine).getInstructionSet()));
        }
        return page.toString();
    }

    private static String formatMachine(String name, InstructionSet set) {
        List<OpcodeDefinition> opcodes = set.getOpcodes();
        StringBuilder text = new StringBuilder("""

                ## The %s VM

                `%s` has %d opcodes and %d handlers, and uses `%s`. A frame shows: %s.
                [The switch loop](loops/%1$s.txt) has a case for each handler.

                | Value | Mnemonic | Format | Effect | Handler | Category |
                |---|---|---|---|---|---|
                """.formatted(
                        name,
                        set.getClass().getSimpleName(),
                        opcodes.size(),
                        set.getHandlers().size(),
                        set.getCallingConvention().getClass().getSimpleName(),
                        String.join(", ", set.getFrameDisplay().areas())));
        for (OpcodeDefinition opcode : opcodes) {
            text.append("| %02x | `%s` | %s | %s | %s | %s |\n"
                    .formatted(
                            opcode.value(),
                            opcode.mnemonic(),
                            opcode.format().name(),
                            formatCode(opcode.effect()),
                            opcode.handlers().stream()
                                    .map(OpcodeReference::formatCode)
                                    .collect(Collectors.joining(", ")),
                            opcode.getCategory().name().toLowerCase(Locale.ROOT).replace('_', ' ')));
        }
        text.append("\n| Format | Bytes | Layout |\n|---|--:|---|\n");
        opcodes.stream().map(OpcodeDefinition::format).distinct().forEach(format -> {
            int size = format.size();
            text.append("| %s | %s | %s |\n"
                    .formatted(
                            format.name(),
                            size == InstructionFormat.VARIABLE_SIZE ? "variable" : size,
                            formatCode(format.layout())));
        });
        return text.toString();
    }

    private static String formatCode(Object code) {
        return "`" + code.toString().replace("|", "\\|") + "`";
    }
}
