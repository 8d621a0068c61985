class Example {
    static double example() {
        int x = 1;
        int y = 2;
        return (x + y) * 10 / 4.0;
    }
}
