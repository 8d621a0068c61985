package twinvm.benchmarks.suite;

/** Sorts pseudo-random numbers: array reads, comparisons and swaps. */
public final class Quicksort {
    private static final int COUNT = 25_000;

    private Quicksort() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        XorshiftRandom generator = new XorshiftRandom();
        int[] numbers = new int[COUNT];
        for (int i = 0; i < COUNT; i++) {
            numbers[i] = generator.nextInt(1_000_000);
        }
        sort(numbers, 0, COUNT - 1);
        long hash = 0;
        for (int number : numbers) {
            hash = hash * 31 + number;
        }
        return Checksum.expect(246_229_872_678_274_972L, hash);
    }

    private static void sort(int[] numbers, int low, int high) {
        if (low >= high) {
            return;
        }
        int pivot = numbers[(low + high) >>> 1];
        int left = low;
        int right = high;
        while (left <= right) {
            while (numbers[left] < pivot) {
                left++;
            }
            while (numbers[right] > pivot) {
                right--;
            }
            if (left <= right) {
                int held = numbers[left];
                numbers[left++] = numbers[right];
                numbers[right--] = held;
            }
        }
        sort(numbers, low, right);
        sort(numbers, left, high);
    }
}
