class Example {
    static boolean example(char c) {
        return c == ' ' || c == '\t' || c == '\n';
    }
}
