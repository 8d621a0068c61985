class Example {
    static int example(int[] values, int offset, int count, int wanted) {
        for (int i = 0; i < count; i++) {
            if (values[offset + i] == wanted) {
                return wanted;
            }
        }
        return -1;
    }
}
