class Example {
    static int example(int x, boolean twice) {
        while (x > 0) {
            x = twice ? x << 1 : x * 3;
        }
        return x;
    }
}
