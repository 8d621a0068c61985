package twinvm.benchmarks.suite;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts, orders and queues boxed numbers: the class library's maps, lists and iterators. */
public final class Containers {
    private Containers() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        XorshiftRandom generator = new XorshiftRandom();
        Map<Integer, Integer> counts = new HashMap<>();
        for (int i = 0; i < 9_000; i++) {
            int key = generator.nextInt(1_200);
            counts.put(key, counts.getOrDefault(key, 0) + 1);
        }
        List<Integer> weights = new ArrayList<>();
        for (Map.Entry<Integer, Integer> entry : new TreeMap<>(counts).entrySet()) {
            weights.add(entry.getKey() * entry.getValue());
        }
        weights.sort(null);
        Deque<Integer> window = new ArrayDeque<>();
        long hash = 0;
        for (int weight : weights) {
            window.addLast(weight);
            if (window.size() > 16) {
                hash = hash * 31 + weight - window.removeFirst();
            }
        }
        return Checksum.expect(6_096_288_573_302_202_576L, hash);
    }
}
