package twinvm.benchmarks.suite;

/** Evaluates an expression tree: virtual calls whose receivers are of many classes. */
public final class VirtualCalls {
    private VirtualCalls() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        Expression tree = grow(new XorshiftRandom(), 9);
        long sum = 0;
        for (int x = 0; x < 700; x++) {
            sum += tree.evaluate(x);
        }
        return Checksum.expect(32_621_123_347L, sum);
    }

    private static Expression grow(XorshiftRandom generator, int depth) {
        if (depth == 0) {
            return generator.nextInt(2) == 0 ? new Variable() : new Constant(generator.nextInt(100));
        }
        Expression left = grow(generator, depth - 1);
        return switch (generator.nextInt(5)) {
            case 0 -> new Negation(left);
            case 1 -> new Product(left, grow(generator, depth - 1));
            case 2 -> new Maximum(left, grow(generator, depth - 1));
            default -> new Sum(left, grow(generator, depth - 1));
        };
    }

    private abstract static class Expression {
        abstract int evaluate(int x);
    }

    private static final class Variable extends Expression {
        @Override
        int evaluate(int x) {
            return x;
        }
    }

    private static final class Constant extends Expression {
        private final int value;

        Constant(int value) {
            this.value = value;
        }

        @Override
        int evaluate(int x) {
            return value;
        }
    }

    private static final class Negation extends Expression {
        private final Expression operand;

        Negation(Expression operand) {
            this.operand = operand;
        }

        @Override
        int evaluate(int x) {
            return -operand.evaluate(x);
        }
    }

    private abstract static class Binary extends Expression {
        private final Expression left;
        private final Expression right;

        Binary(Expression left, Expression right) {
            this.left = left;
            this.right = right;
        }

        @Override
        int evaluate(int x) {
            return combine(left.evaluate(x), right.evaluate(x));
        }

        abstract int combine(int a, int b);
    }

    private static final class Sum extends Binary {
        Sum(Expression left, Expression right) {
            super(left, right);
        }

        @Override
        int combine(int a, int b) {
            return a + b;
        }
    }

    private static final class Product extends Binary {
        Product(Expression left, Expression right) {
            super(left, right);
        }

        @Override
        int combine(int a, int b) {
            return a * b;
        }
    }

    private static final class Maximum extends Binary {
        Maximum(Expression left, Expression right) {
            super(left, right);
        }

        @Override
        int combine(int a, int b) {
            return a > b ? a : b;
        }
    }
}
