class Example {
    static int example(int a, int b, int x) {
        while (x < b) {
            x += a * b;
        }
        return x;
    }
}
