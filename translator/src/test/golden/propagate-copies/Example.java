class Example {
    static int example(int a, int b) {
        int sum = a + b;
        return sum * sum;
    }
}
