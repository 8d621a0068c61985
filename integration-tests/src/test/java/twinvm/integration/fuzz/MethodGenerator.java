package twinvm.integration.fuzz;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the body of a random method from the {@link MethodGrammar}. The same seed gives the same body. */
final class MethodGenerator {
    private static final Pattern PLACEHOLDER = Pattern.compile("<([A-Za-z])>");
    private static final int MAX_NESTING = 4;
    /** One method in so many has more live values than an 8-bit register field can name. */
    private static final int HIGH_PRESSURE_PERIOD = 50;

    private static final int RECURRING_LENGTH = 60;
    private static final int HIGH_PRESSURE_VARIABLES = 110;

    private final SplittableRandom random;
    private final int variablesPerType;
    private final List<Integer> enclosingLoops = new ArrayList<>();
    private final Map<NodeType, List<SyntaxNode>> expressions = new EnumMap<>(NodeType.class);
    private int remainingStatements;
    private int nesting;
    private int enclosingTries;

    private MethodGenerator(long seed) {
        random = new SplittableRandom(seed);
        variablesPerType = seed % HIGH_PRESSURE_PERIOD == 0 ? HIGH_PRESSURE_VARIABLES : 2 + random.nextInt(5);
        remainingStatements = 3 + random.nextInt(16);
    }

    static SyntaxNode generateBody(long seed) {
        return new MethodGenerator(seed).generateBody();
    }

    private SyntaxNode generateBody() {
        List<SyntaxNode> statements = new ArrayList<>();
        while (remainingStatements > 0) {
            statements.add(generateStatement());
        }
        for (NodeType type : NodeType.values()) {
            for (int number = 0; type != NodeType.STATEMENT && number < getVariableCount(type); number++) {
                // The variables that are left out make dead code.
                if (variablesPerType == HIGH_PRESSURE_VARIABLES || random.nextInt(3) < (type == NodeType.INT ? 2 : 1)) {
                    String digest = MethodGrammar.DIGESTS.get(type).replace("#", type.letter + number);
                    statements.add(SyntaxNode.ofLeaf(NodeType.STATEMENT, "h = h * 31 + " + digest + ";\n"));
                }
            }
        }
        return SyntaxNode.ofBlock(statements);
    }

    private int getVariableCount(NodeType type) {
        boolean many = type == NodeType.INT
                || type == NodeType.LONG
                || type == NodeType.CELL && variablesPerType == HIGH_PRESSURE_VARIABLES;
        return many ? variablesPerType : 2;
    }

    private SyntaxNode generateBlock() {
        List<SyntaxNode> statements = new ArrayList<>();
        nesting++;
        for (int count = 1 + random.nextInt(3);
                count > 0 && (remainingStatements > 0 || statements.isEmpty());
                count--) {
            statements.add(generateStatement());
        }
        nesting--;
        return SyntaxNode.ofBlock(statements);
    }

    private SyntaxNode generateStatement() {
        int choice = --remainingStatements <= 0 || nesting == MAX_NESTING ? 6 + random.nextInt(10) : random.nextInt(16);
        if (choice < 2) {
            enclosingLoops.add(nesting);
            SyntaxNode loop = generateStatement(MethodGrammar.LOOPS, nesting);
            enclosingLoops.remove(enclosingLoops.size() - 1);
            return loop;
        } else if (choice < 3) {
            enclosingTries++;
            SyntaxNode guarded = generateStatement(MethodGrammar.TRY_STATEMENTS, nesting);
            enclosingTries--;
            return guarded;
        } else if (choice < 6) {
            return generateStatement(MethodGrammar.COMPOUND_STATEMENTS, nesting);
        } else if (choice < 7 && !enclosingLoops.isEmpty()) {
            return generateStatement(MethodGrammar.JUMPS, chooseRandom(enclosingLoops));
        } else if (choice < 9 && enclosingTries > 0) {
            return generateStatement(MethodGrammar.THROWING_STATEMENTS, nesting);
        }
        return generateStatement(MethodGrammar.SIMPLE_STATEMENTS, nesting);
    }

    private SyntaxNode generateStatement(List<String> productions, int number) {
        return expandTemplate(
                NodeType.STATEMENT,
                chooseRandom(productions).replace("#", Integer.toString(number)) + "\n",
                1 + random.nextInt(3));
    }

    /** Expressions recur, as in real code, so that the optimiser finds redundancies. */
    private SyntaxNode generateExpression(NodeType type, int depth) {
        List<SyntaxNode> earlier = expressions.computeIfAbsent(type, any -> new ArrayList<>());
        if (depth >= 0 && !earlier.isEmpty() && random.nextInt(6) == 0) {
            return chooseRandom(earlier);
        }
        SyntaxNode expression = newExpression(type, depth);
        if (depth == 1 && expression.toString().length() < RECURRING_LENGTH) {
            earlier.add(expression);
        }
        return expression;
    }

    private SyntaxNode newExpression(NodeType type, int depth) {
        boolean compound = depth > 0 && random.nextInt(5) > 0 || type == NodeType.BOOLEAN && depth == 0;
        if (type == NodeType.INT && depth > 0 && random.nextInt(enclosingTries > 0 ? 5 : 150) == 0) {
            return expandTemplate(type, "(" + chooseRandom(MethodGrammar.THROWING_EXPRESSIONS) + ")", depth - 1);
        } else if (compound) {
            return expandTemplate(type, "(" + chooseRandom(MethodGrammar.EXPRESSIONS.get(type)) + ")", depth - 1);
        }
        return SyntaxNode.ofLeaf(
                type,
                random.nextInt(4) == 0
                        ? "(" + chooseRandom(MethodGrammar.LITERALS.get(type)) + ")"
                        : chooseVariable(type));
    }

    private SyntaxNode expandTemplate(NodeType type, String production, int depth) {
        List<SyntaxNode> parts = new ArrayList<>();
        String sameVariable = chooseVariable(NodeType.INT);
        Matcher placeholders = PLACEHOLDER.matcher(production);
        String template = placeholders.replaceAll(placeholder -> {
            String letter = placeholder.group(1);
            if (letter.equals("k")) {
                return "(" + chooseRandom(MethodGrammar.INT_LITERALS) + ")";
            } else if (letter.equals("u")) {
                return sameVariable;
            } else if (Character.isLowerCase(letter.charAt(0))) {
                return chooseVariable(NodeType.fromLetter(letter));
            }
            parts.add(letter.equals("S") ? generateBlock() : generateExpression(NodeType.fromLetter(letter), depth));
            return "@";
        });
        return new SyntaxNode(type, template, parts);
    }

    private String chooseVariable(NodeType type) {
        return type.letter + random.nextInt(getVariableCount(type));
    }

    private <T> T chooseRandom(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
