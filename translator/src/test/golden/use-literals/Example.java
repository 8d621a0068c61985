class Example {
    static int example(int a) {
        return (10 - a) * 1000 - 3;
    }
}
