package twinvm.benchmarks.workloads;

import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PVector;
import org.pcollections.TreePVector;
import twinvm.benchmarks.suite.Checksum;
import twinvm.benchmarks.suite.XorshiftRandom;

/** PCollections grows and shrinks immutable maps and vectors: balanced trees and much short-lived garbage. */
public final class Persistent {
    private Persistent() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        XorshiftRandom generator = new XorshiftRandom();
        PMap<Integer, Integer> map = HashTreePMap.empty();
        PVector<Integer> vector = TreePVector.empty();
        for (int i = 0; i < 1_600; i++) {
            int key = generator.nextInt(500);
            map = i % 4 == 3 ? map.minus(key) : map.plus(key, i);
            vector = vector.plus(generator.nextInt(i + 1), key);
        }
        long hash = map.size();
        for (int key : vector) {
            hash = hash * 31 + map.getOrDefault(key, -1);
        }
        return Checksum.expect(-3_595_155_192_703_640_236L, hash);
    }
}
