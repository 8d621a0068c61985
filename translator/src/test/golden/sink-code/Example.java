class Example {
    static int example(int a, int b) {
        int product = a * b;
        if (a < b) {
            return product;
        }
        return a;
    }
}
