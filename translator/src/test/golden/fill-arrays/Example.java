class Example {
    static Object[] example() {
        int[] primes = {2, 3, 5, 7, 11};
        return new Object[] {primes, "primes"};
    }
}
