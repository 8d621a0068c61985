public class Walk {
    static final class Point {
        final int x;
        final int y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static Point last;

    static int walk(int steps) {
        int sum = 0;
        for (int i = 0; i < steps; i++) {
            Point p = new Point(i, 2);
            sum += p.x * p.y;
        }
        last = new Point(sum, 0);
        return sum;
    }

    public static void main(String[] args) {
        walk(3);
    }
}
