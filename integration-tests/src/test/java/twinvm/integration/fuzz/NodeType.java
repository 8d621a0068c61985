package twinvm.integration.fuzz;

import java.util.Arrays;

/** The type of a syntax node: a statement, or an expression of some Java type. */
enum NodeType {
    STATEMENT("", "", "", ""),
    BOOLEAN("boolean", "z", "a > #", "true"),
    INT("int", "i", "a + #", "1"),
    LONG("long", "j", "b - #", "1L"),
    FLOAT("float", "f", "(float) c + #", "1f"),
    DOUBLE("double", "d", "c * #", "1d"),
    ARRAY("int[]", "r", "a > # ? p : q", "p"),
    CELL("Cell", "o", "a > # ? x : y", "x");

    final String javaType;
    /** Variables are named by this letter and a number. */
    final String letter;
    /** The first value of the variable whose number is {@code #}. */
    final String initialiser;

    final String simplest;

    NodeType(String javaType, String letter, String initialiser, String simplest) {
        this.javaType = javaType;
        this.letter = letter;
        this.initialiser = initialiser;
        this.simplest = simplest;
    }

    static NodeType fromLetter(String letter) {
        return Arrays.stream(values())
                .filter(type -> type.letter.equalsIgnoreCase(letter))
                .findFirst()
                .orElseThrow();
    }
}
