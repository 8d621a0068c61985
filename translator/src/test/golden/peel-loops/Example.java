class Example {
    static int example(int[] links, int[] other, int i) {
        do {
            i = links[i] + other.length;
        } while (i > 0);
        return i;
    }
}
