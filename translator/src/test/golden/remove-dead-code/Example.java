class Example {
    static int example(int a, int b) {
        int unused = a * b;
        int mayThrow = a / b;
        return a;
    }
}
