/** Counts the primes up to a limit with the sieve of Eratosthenes. */
public class Sieve {
    static int countPrimes(int limit) {
        boolean[] composite = new boolean[limit + 1];
        int count = 0;
        for (int n = 2; n <= limit; n++) {
            if (!composite[n]) {
                count++;
                for (int multiple = n + n; multiple <= limit; multiple += n) {
                    composite[multiple] = true;
                }
            }
        }
        return count;
    }

    public static void main(String[] args) {
        int limit = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
        System.out.println(countPrimes(limit) + " primes up to " + limit);
    }
}
