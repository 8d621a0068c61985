package twinvm.dispatch.loop;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.objectweb.asm.Type;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.isa.OperandSource;
import twinvm.dispatch.operations.OperationDecompiler;
import twinvm.dispatch.operations.OperationTemplate;

/**
 * Prints the switch loop of an instruction set as Java. It reads the same {@link Handler}s as {@link CaseGenerator}:
 * each source and sink formats the access that it generates, and each expression is decompiled from the bytecode that
 * is copied into the loop.
 */
public final class LoopPrinter {
    private static final String HEADER = """
            // The switch loop of %s, as "twinvm loop" prints it. The loop that runs is generated as bytecode from the
            // same table. Opcodes that share a case are decoded to one case number.
            // The generator inlines each method that a case calls, and lowers the switch to a binary search. Where such a
            // method would throw or take a slow path, the loop exits, and a single-step loop executes the case.
            // A case label is a mnemonic in upper case. X_AS_Y is the opcode X, decoded to the operation Y.
            //
            // stack, fp           the thread's long[] of slots, and the index in it of the frame's first slot
            // sp                  the index of the top operand, on a machine that has an operand stack
            // code.nextCase()     advances pc to the next decoded instruction, and reads its case number
            // code.getInt(n)      operand word n of the decoded instruction: a slot, a literal, an offset or a target
            // code.getConstant()  what its symbolic reference was resolved to
            // frame.getInt(slot)  stack[fp + slot]; popInt() is stack[sp--], and pushInt(v) is stack[++sp] = v
            // memory              the words of the heap, which a reference is an index into
            for (; ; ) {
                switch (code.nextCase()) {
            """;

    private static final int LABELS_PER_LINE = 5;
    private static final int INDENT = 4;

    private final InstructionSet instructionSet;

    public LoopPrinter(InstructionSet instructionSet) {
        this.instructionSet = instructionSet;
    }

    /** The whole loop: the cases in the order of the opcode table, and then those that no opcode is decoded to. */
    public String formatLoop() {
        Set<Handler> handlers = new LinkedHashSet<>();
        instructionSet.getOpcodes().forEach(opcode -> handlers.addAll(opcode.handlers()));
        handlers.addAll(instructionSet.getHandlers());
        String cases = formatCases(handlers, instructionSet.getOpcodes());
        return HEADER.formatted(instructionSet.getClass().getSimpleName()) + indent(cases, 2) + "    }\n}\n";
    }

    /** The cases that {@code opcode} can be decoded to. */
    public String formatOpcode(OpcodeDefinition opcode) {
        return opcode.handlers().isEmpty()
                ? formatComment(opcode) + "// It is decoded as part of that instruction, and has no case.\n"
                : formatCases(opcode.handlers(), List.of(opcode));
    }

    private static String formatCases(Collection<Handler> handlers, List<OpcodeDefinition> opcodes) {
        return handlers.stream().map(handler -> formatCase(handler, opcodes)).collect(Collectors.joining("\n"));
    }

    private static String formatCase(Handler handler, List<OpcodeDefinition> opcodes) {
        StringBuilder text = new StringBuilder();
        List<String> labels = new ArrayList<>();
        for (OpcodeDefinition opcode : opcodes) {
            if (opcode.handlers().contains(handler)) {
                text.append(formatComment(opcode));
                String label = opcode.mnemonic().toUpperCase(Locale.ROOT).replaceAll("[-/]", "_");
                labels.add(opcode.getHandler() == handler ? label : label + "_AS_" + handler.getOperation());
            }
        }
        if (labels.isEmpty()) {
            text.append("// No opcode: the decoder, the linker or the stub of a native method uses this case.\n");
            labels.add("INTERNAL_" + handler.getOperation());
        }
        if (handler.getTemplate().isRare()) {
            text.append("// Rare: the main loop exits, and a single-step loop executes this case.\n");
        }
        String labelLines = labels.stream()
                .gather(Gatherers.windowFixed(LABELS_PER_LINE))
                .map(line -> String.join(", ", line))
                .collect(Collectors.joining(",\n        "));
        String body = formatBody(handler);
        return text + "case " + labelLines + (body.isEmpty() ? " -> {}\n" : " -> {\n" + indent(body, 1) + "}\n");
    }

    private static String formatComment(OpcodeDefinition opcode) {
        return "// " + opcode.mnemonic() + ": " + opcode.effect() + "\n";
    }

    private static String formatBody(Handler handler) {
        Handler.Shuffle shuffle = handler.getShuffle();
        if (shuffle != null) {
            return formatShuffle(shuffle);
        }
        OperationDecompiler decompiler = new OperationDecompiler(handler.getOperation());
        return formatParameters(handler, decompiler) + formatResult(handler, decompiler.formatExpression());
    }

    private static String formatShuffle(Handler.Shuffle shuffle) {
        StringBuilder body = new StringBuilder();
        for (String slot : List.of(shuffle.before().split("")).reversed()) {
            body.append(shuffle.after().contains(slot) ? "long " + slot + " = " : "")
                    .append("frame.popSlot();\n");
        }
        for (char slot : shuffle.after().toCharArray()) {
            body.append("frame.pushSlot(" + slot + ");\n");
        }
        return body.toString();
    }

    /** Declares the operation's parameters, except those that are variables of the loop. Pops come in reverse order. */
    private static String formatParameters(Handler handler, OperationDecompiler decompiler) {
        OperationTemplate template = handler.getTemplate();
        Deque<String> declarations = new ArrayDeque<>();
        for (int parameter = 0; parameter < template.getParameterCount(); parameter++) {
            Type type = template.getParameterType(parameter);
            String typeName = OperationDecompiler.formatType(type);
            String prefix = typeName + " " + decompiler.getParameterName(parameter) + " = ";
            switch (template.getRole(parameter)) {
                case OPERAND -> {
                    OperandSource source = Objects.requireNonNull(handler.getSource(parameter));
                    String line =
                            prefix + source.formatLoad(handler.getOperandIndex(parameter), capitalize(type)) + ";\n";
                    if (source.countPoppedSlots(type) > 0) {
                        declarations.addFirst(line);
                    } else {
                        declarations.addLast(line);
                    }
                }
                case CONSTANT -> declarations.addLast(prefix + "(" + typeName + ") code.getConstant();\n");
                case ARGUMENTS -> declarations.addLast(prefix + "frame.takeArguments();\n");
                case THREAD, HEAP, METHOD_AREA, MEMORY -> {}
            }
        }
        return String.join("", declarations);
    }

    private static String formatResult(Handler handler, String expression) {
        String typeName = capitalize(handler.getTemplate().getResultType());
        String jump = "code.jumpTo(code.getInt(0));\n";
        return switch (handler.getControlFlow()) {
            case NEXT -> expression.isEmpty() ? "" : handler.getSink().formatStore(typeName, expression) + ";\n";
            case JUMP -> expression.isEmpty() ? jump : "if (" + expression + ") {\n" + indent(jump, 1) + "}\n";
            case SWITCH -> "code.jumpTo(" + expression + ");\n";
            case CALL -> "frame.call(" + expression + ");\n";
            case RETURN -> "frame.return" + typeName + "(" + expression + ");\n";
            case THROW -> "throw " + expression + ";\n";
        };
    }

    private static String capitalize(Type type) {
        String name = OperationDecompiler.formatType(type);
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** Unlike {@link String#indent}, this leaves empty lines empty. */
    private static String indent(String lines, int levels) {
        return lines.replaceAll("(?m)^(?=.)", " ".repeat(levels * INDENT));
    }
}
