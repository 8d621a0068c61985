class Example {
    static void example(int[] values, int value) {
        for (int i = 0; i < values.length; i++) {
            values[i] = value;
        }
    }
}
