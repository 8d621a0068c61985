class Example {
    static int example(int[] values, int a) {
        int first = values[0];
        return values == null ? a : first;
    }
}
