package twinvm.benchmarks.suite;

/** Counts the ways to place queens on a board: backtracking recursion with hard-to-predict branches. */
public final class Queens {
    private static final int SIZE = 10;

    private final boolean[] columns = new boolean[SIZE];
    private final boolean[] rising = new boolean[2 * SIZE];
    private final boolean[] falling = new boolean[2 * SIZE];

    private Queens() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        return Checksum.expect(724L, new Queens().solutionsFrom(0));
    }

    private int solutionsFrom(int row) {
        if (row == SIZE) {
            return 1;
        }
        int solutions = 0;
        for (int column = 0; column < SIZE; column++) {
            if (!columns[column] && !rising[row + column] && !falling[row - column + SIZE]) {
                mark(row, column, true);
                solutions += solutionsFrom(row + 1);
                mark(row, column, false);
            }
        }
        return solutions;
    }

    private void mark(int row, int column, boolean taken) {
        columns[column] = taken;
        rising[row + column] = taken;
        falling[row - column + SIZE] = taken;
    }
}
