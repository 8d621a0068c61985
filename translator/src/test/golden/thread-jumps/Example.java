class Example {
    static int example(int a, int b) {
        boolean inside = a > 0 && a < b;
        return inside ? a : b;
    }
}
