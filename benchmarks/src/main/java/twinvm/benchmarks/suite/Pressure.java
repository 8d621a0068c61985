package twinvm.benchmarks.suite;

/** Keeps twelve longs and an object live at once: more than the 16 registers that many Dalvik formats can name. */
public final class Pressure {
    private int carry = 1;
    private int spill = 2;

    private Pressure() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        Pressure state = new Pressure();
        long hash = 0;
        for (int round = 0; round < 70; round++) {
            hash = state.mix(hash + round, 1_000);
        }
        return Checksum.expect(-4_265_902_090_167_152_249L, hash);
    }

    private long mix(long seed, int rounds) {
        long a = seed;
        long b = seed + 1;
        long c = seed + 2;
        long d = seed + 3;
        long e = seed + 4;
        long f = seed + 5;
        long g = seed + 6;
        long h = seed + 7;
        long i = seed + 8;
        long j = seed + 9;
        long k = seed + 10;
        long l = seed + 11;
        for (int round = 0; round < rounds; round++) {
            // Conversions, negations and field accesses have only 4-bit register fields.
            a += (int) l ^ carry;
            b ^= -a >>> 7;
            c += (short) b + d;
            d ^= ~c << 3;
            e += (int) d * f;
            f ^= -e >>> 11;
            g += (byte) f + h;
            h ^= ~g << 5;
            i += (int) h * j;
            j ^= -i >>> 13;
            k += (char) j + spill;
            l ^= ~k + b;
            carry += (int) e;
            spill ^= (int) i;
        }
        return a ^ b ^ c ^ d ^ e ^ f ^ g ^ h ^ i ^ j ^ k ^ l;
    }
}
