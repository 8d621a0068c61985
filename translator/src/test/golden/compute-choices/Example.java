class Example {
    static boolean example(int word, int bit) {
        return (word & (1 << bit)) != 0;
    }
}
