class Example {
    record Point(int x, int y) {
        Point plus(Point other) {
            return new Point(x + other.x, y + other.y);
        }
    }

    static int example(int a, int b) {
        return new Point(a, b).plus(new Point(1, 2)).y();
    }
}
