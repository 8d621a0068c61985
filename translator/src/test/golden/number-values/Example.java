class Example {
    static int example(int a, int b) {
        return (a + b) * (b + a);
    }
}
