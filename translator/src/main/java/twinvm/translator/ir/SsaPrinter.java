package twinvm.translator.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Renders a method's SSA form as text or as a Graphviz graph. */
public final class SsaPrinter {
    private final SsaMethod method;

    public SsaPrinter(SsaMethod method) {
        this.method = method;
    }

    public String toText() {
        StringBuilder text = new StringBuilder();
        for (SsaBlock block : method.getBlocks()) {
            for (String line : formatBlock(block)) {
                text.append(line).append('\n');
            }
        }
        return text.toString();
    }

    public String toGraphviz() {
        StringBuilder dot = new StringBuilder("digraph \"" + escapeLabel(method.source.toString()) + "\" {\n");
        dot.append("  node [shape=box, fontname=monospace];\n");
        for (SsaBlock block : method.getBlocks()) {
            dot.append("  ").append(block).append(" [label=\"");
            for (String line : formatBlock(block)) {
                dot.append(escapeLabel(line)).append("\\l");
            }
            dot.append("\"];\n");
            for (int edge = 0; edge < block.successors.size(); edge++) {
                dot.append("  " + block + " -> " + block.successors.get(edge) + formatEdgeStyle(block, edge) + ";\n");
            }
        }
        return dot.append("}\n").toString();
    }

    private static String formatEdgeStyle(SsaBlock block, int edge) {
        return switch (block.getTerminator().op) {
            case IF -> edge == 1 ? " [label=yes]" : " [label=no]";
            case TRY -> edge > 0 ? " [style=dashed]" : "";
            default -> "";
        };
    }

    private static String escapeLabel(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
    }

    private static List<String> formatBlock(SsaBlock block) {
        List<String> lines = new ArrayList<>();
        lines.add(block + ":");
        for (SsaInstruction phi : block.phis) {
            lines.add("  " + formatInstruction(phi));
        }
        for (SsaInstruction instruction : block) {
            lines.add("  " + formatInstruction(instruction));
        }
        return lines;
    }

    private static String formatInstruction(SsaInstruction instruction) {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < instruction.getOperandCount(); i++) {
            parts.add(instruction.getOperand(i)
                    + (instruction.op == Op.PHI ? " from " + instruction.getUseBlock(i) : ""));
        }
        switch (instruction.op) {
            case CONSTANT -> parts.add(formatConstant(instruction));
            case LITERAL -> parts.add("#" + instruction.literal);
            case IF -> {
                if (instruction.literal != 0) {
                    parts.add("#" + instruction.literal);
                }
            }
            case PARAMETER, BIND -> parts.add("local " + instruction.literal);
            default -> {}
        }
        if (instruction.symbol != null) {
            parts.add(formatSymbol(instruction.symbol));
        }
        if (instruction.op.isTerminator()) {
            addTargets(instruction, parts);
        }
        String name = formatMnemonic(instruction);
        String result = instruction.kind == Kind.VOID ? "" : instruction + " = ";
        return (result + name + " " + String.join(", ", parts)).stripTrailing();
    }

    private static void addTargets(SsaInstruction end, List<String> parts) {
        List<SsaBlock> successors = end.getBlock().successors;
        switch (end.op) {
            case GOTO -> parts.add(successors.get(0).toString());
            case IF -> parts.add("then " + successors.get(1) + " else " + successors.get(0));
            case SWITCH -> {
                for (int i = 0; i < end.getSwitchCases().keys().length; i++) {
                    parts.add(end.getSwitchCases().keys()[i] + ": "
                            + successors.get(end.getSwitchCases().successors()[i]));
                }
                parts.add("default: " + successors.get(0));
            }
            case TRY -> {
                parts.add(successors.get(0).toString());
                for (int i = 0; i < end.getHandlers().types().length; i++) {
                    String type = Objects.toString(end.getHandlers().types()[i], "any");
                    parts.add("catch " + type + " "
                            + successors.get(end.getHandlers().successors()[i]));
                }
            }
            default -> {}
        }
    }

    private static String formatConstant(SsaInstruction constant) {
        return switch (constant.kind) {
            case LONG -> constant.literal + "L";
            case FLOAT -> Float.intBitsToFloat((int) constant.literal) + "f";
            case DOUBLE -> Double.toString(Double.longBitsToDouble(constant.literal));
            case REFERENCE -> "null";
            default -> Long.toString(constant.literal);
        };
    }

    /** For example {@code add.int}, {@code if.lt}, {@code invoke.virtual} or {@code array_load.byte}. */
    private static String formatMnemonic(SsaInstruction instruction) {
        String name = instruction.operator == Operator.NONE ? instruction.op.name() : instruction.operator.name();
        if (instruction.detail instanceof Enum<?> variant) {
            name += "." + variant.name();
        } else if (instruction.operandKind != Kind.VOID) {
            name += "." + instruction.operandKind.name();
        }
        return name.toLowerCase(Locale.ROOT);
    }

    private static String formatSymbol(Symbol symbol) {
        return switch (symbol) {
            case Symbol.TypeRef type -> type.descriptor();
            case Symbol.FieldRef field -> field.owner() + "->" + field.name() + ":" + field.type();
            case Symbol.MethodRef method -> method.owner() + "->" + method.name() + method.descriptor();
            case Symbol.StringConstant text -> quoteString(text.value());
            case Symbol.MethodTypeConstant type -> type.descriptor();
            case Symbol.MethodHandleConstant constant -> constant.handle().toString();
            case Symbol.CallSite site ->
                site.name() + site.descriptor() + " linked by "
                        + site.bootstrap().getName();
            case Symbol.DynamicConstant dynamic ->
                dynamic.constant().getName() + ":" + dynamic.constant().getDescriptor();
        };
    }

    /** A Java string literal in ASCII, so that no control character reaches a terminal. */
    private static String quoteString(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (char character : text.toCharArray()) {
            if (character < ' ' || character > '~') {
                literal.append("\\u%04x".formatted((int) character));
            } else {
                literal.append(character == '"' || character == '\\' ? "\\" : "")
                        .append(character);
            }
        }
        return literal.append('"').toString();
    }
}
