/** A small program of the kind that a lecture compares: loops, arrays, calls and one line of output. */
public class Primes {
    static boolean isPrime(int candidate, int[] primes, int count) {
        for (int index = 0; index < count && primes[index] * primes[index] <= candidate; index++) {
            if (candidate % primes[index] == 0) {
                return false;
            }
        }
        return true;
    }

    public static void main(String[] args) {
        int[] primes = new int[args.length > 0 ? Integer.parseInt(args[0]) : 5000];
        int count = 0;
        for (int candidate = 2; count < primes.length; candidate++) {
            if (isPrime(candidate, primes, count)) {
                primes[count++] = candidate;
            }
        }
        System.out.println("Prime " + count + " is " + primes[count - 1]);
    }
}
