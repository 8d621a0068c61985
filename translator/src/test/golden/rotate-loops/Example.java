class Example {
    static int example() {
        int power = 1;
        while (power < 1000) {
            power *= 3;
        }
        return power;
    }
}
