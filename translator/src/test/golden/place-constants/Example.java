class Example {
    static long example(long seed) {
        while (seed > 0) {
            seed = seed * 6364136223846793005L + 1;
        }
        return seed;
    }
}
