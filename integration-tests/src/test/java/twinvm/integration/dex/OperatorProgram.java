package twinvm.integration.dex;

import java.util.List;
import java.util.Map;
import org.jf.dexlib2.Opcode;
import twinvm.regvm.dalvik.code.OperandTypes;

/** One program in smali and in Java, which applies every arithmetic and testing opcode to boundary values. */
final class OperatorProgram {
    private static final Map<String, String> OPERATORS = Map.ofEntries(
            Map.entry("add", "a + b"),
            Map.entry("sub", "a - b"),
            Map.entry("rsub", "b - a"),
            Map.entry("mul", "a * b"),
            Map.entry("div", "a / b"),
            Map.entry("rem", "a % b"),
            Map.entry("and", "a & b"),
            Map.entry("or", "a | b"),
            Map.entry("xor", "a ^ b"),
            Map.entry("shl", "a << b"),
            Map.entry("shr", "a >> b"),
            Map.entry("ushr", "a >>> b"),
            Map.entry("neg", "-a"),
            Map.entry("not", "~a"),
            Map.entry("cmp", "Long.signum(Long.compare(a, b))"),
            Map.entry("cmpl", "a > b ? 1 : a == b ? 0 : -1"),
            Map.entry("cmpg", "a < b ? -1 : a == b ? 0 : 1"));
    private static final Map<String, String> TESTS =
            Map.of("eq", "==", "ne", "!=", "lt", "<", "ge", ">=", "gt", ">", "le", "<=");
    private static final Map<Character, String> TYPES = Map.of('I', "int", 'J', "long", 'F', "float", 'D', "double");

    /** Literals that are valid in both languages. Each is paired with itself and with the next; none is zero. */
    private static final Map<Character, List<String>> OPERANDS = Map.of(
            'I', List.of("-0x80000000", "-1", "0x12345", "35"),
            'J', List.of("-0x8000000000000000L", "-1L", "0x123456789aL", "67L"),
            'F', List.of("-2.5f", "3.0e30f", "0.1f", "NaNf"),
            'D', List.of("-2.5", "3.0e300", "0.1", "NaN"));

    private final StringBuilder smali = new StringBuilder();
    private final StringBuilder java = new StringBuilder();
    private int labelCount;

    OperatorProgram() {
        for (Opcode opcode : Opcode.values()) {
            if (isBetween(opcode, Opcode.CMPL_FLOAT, Opcode.IF_LEZ)
                    || isBetween(opcode, Opcode.NEG_INT, Opcode.USHR_INT_LIT8)) {
                for (int first = 0; first < OPERANDS.get('I').size(); first++) {
                    emitOperation(opcode, first, (first + 1) % OPERANDS.get('I').size());
                }
                emitOperation(opcode, 2, 2);
            }
        }
    }

    String getSmaliSource() {
        return """
                .class public LOperators;
                .super Ljava/lang/Object;
                .method public static main([Ljava/lang/String;)V
                .locals 7
                sget-object v6, Ljava/lang/System;->out:Ljava/io/PrintStream;
                %sreturn-void
                .end method
                """.formatted(smali);
    }

    String getJavaSource() {
        return "class Main { public static void main(String[] args) {\n" + java + "} }";
    }

    /** The operands are v0 and v2, or a and b. */
    private void emitOperation(Opcode opcode, int first, int second) {
        OperandTypes signature = OperandTypes.of(opcode);
        String reads = signature.reads().replace('E', 'I');
        boolean hasLiteral = opcode.name.contains("/lit") || opcode == Opcode.RSUB_INT;
        String literal = opcode.name.endsWith("8") ? "-93" : "-30001";
        java.append("{ ");
        emitLoad(reads.charAt(0), first, "v0", "a");
        if (reads.length() == 2) {
            emitLoad(reads.charAt(1), second, "v2", "b");
        } else {
            java.append("int b = " + (hasLiteral ? literal : "0") + "; ");
        }
        String operands = reads.length() == 2 ? "v0, v2" : hasLiteral ? "v0, " + literal : "v0";
        String[] nameParts = opcode.name.split("[-/]");
        if (nameParts[0].equals("if")) {
            String label = ":taken" + labelCount++;
            smali.append("const/4 v4, 1\n%s %s, %s\nconst/4 v4, 0\n%3$s\n".formatted(opcode.name, operands, label));
            emitPrint('I', 4, "a " + TESTS.get(nameParts[1].substring(0, 2)) + " b ? 1 : 0");
        } else {
            boolean inPlace = opcode.name.endsWith("/2addr");
            smali.append(opcode.name + (inPlace ? " " : " v4, ") + operands + "\n");
            emitPrint(
                    signature.writes(),
                    inPlace ? 0 : 4,
                    nameParts[1].equals("to") ? "(" + nameParts[2] + ") a" : OPERATORS.get(nameParts[0]));
        }
    }

    private void emitLoad(char type, int operandIndex, String register, String variable) {
        String value = OPERANDS.get(type).get(operandIndex);
        smali.append((OperandTypes.isWide(type) ? "const-wide " : "const ") + register + ", " + value + "\n");
        java.append(TYPES.get(type) + " " + variable + " = " + (value.startsWith("NaN") ? "Float.NaN" : value) + "; ");
    }

    private void emitPrint(char type, int register, String expression) {
        String registers = "v" + register + (OperandTypes.isWide(type) ? ", v" + (register + 1) : "");
        smali.append("invoke-virtual {v6, " + registers + "}, Ljava/io/PrintStream;->println(" + type + ")V\n");
        java.append("System.out.println((" + TYPES.get(type) + ") (" + expression + ")); }\n");
    }

    private static boolean isBetween(Opcode opcode, Opcode first, Opcode last) {
        return opcode.compareTo(first) >= 0 && opcode.compareTo(last) <= 0;
    }
}
