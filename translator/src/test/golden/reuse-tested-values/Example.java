class Example {
    static int example(int count, int total) {
        if (count == 0) {
            return 0;
        }
        return total / count;
    }
}
