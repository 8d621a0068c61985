package twinvm.benchmarks.suite;

import org.jspecify.annotations.Nullable;

/** Builds and drops binary trees beside a long-lived one: allocation and collection. */
public final class Trees {
    private Trees() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        Node longLived = build(13, 1);
        long sum = 0;
        for (int round = 0; round < 90; round++) {
            sum += build(9, round).sum();
        }
        return Checksum.expect(1_549_739_751L, sum + longLived.sum());
    }

    private static Node build(int depth, int value) {
        if (depth == 0) {
            return new Node(null, null, value);
        }
        return new Node(build(depth - 1, 2 * value), build(depth - 1, 2 * value + 1), value);
    }

    private record Node(@Nullable Node left, @Nullable Node right, int value) {
        long sum() {
            return left == null || right == null ? value : value + left.sum() + right.sum();
        }
    }
}
