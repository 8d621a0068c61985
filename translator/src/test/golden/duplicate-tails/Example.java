class Example {
    int field;

    void example(int a, int b) {
        field = a > b ? a - b : a + b;
    }
}
