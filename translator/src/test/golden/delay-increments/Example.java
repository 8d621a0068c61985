class Example {
    static void example(int[] values, int i) {
        do {
            values[i++] = 1;
        } while (values[i] == 0);
    }
}
