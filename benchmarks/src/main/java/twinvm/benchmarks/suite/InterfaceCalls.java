package twinvm.benchmarks.suite;

/** Pushes samples through a chain of filters: interface calls, default methods and type tests. */
public final class InterfaceCalls {
    private InterfaceCalls() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        Filter[] chain = {new Gain(3), new Delay(), new Clip(2_000), new Average(), new Gain(-2), new Delay()};
        long sum = 0;
        for (int time = 0; time < 25_000; time++) {
            int sample = time * 37 % 2_001 - 1_000;
            for (Filter filter : chain) {
                sample = filter.applyBiased(sample);
                if (time % 64 == 0 && filter instanceof Stateful stateful) {
                    stateful.reset();
                }
            }
            sum = sum * 3 + sample;
        }
        return Checksum.expect(8_319_852_969_932_055_694L, sum);
    }

    private interface Filter {
        int apply(int sample);

        default int applyBiased(int sample) {
            return apply(sample + 1);
        }
    }

    private interface Stateful {
        void reset();
    }

    private record Gain(int factor) implements Filter {
        @Override
        public int apply(int sample) {
            return sample * factor;
        }
    }

    private record Clip(int limit) implements Filter {
        @Override
        public int apply(int sample) {
            return sample > limit ? limit : sample;
        }
    }

    private static final class Delay implements Filter, Stateful {
        private int previous;

        @Override
        public int apply(int sample) {
            int delayed = previous;
            previous = sample;
            return delayed;
        }

        @Override
        public void reset() {
            previous = 0;
        }
    }

    private static final class Average implements Stateful, Filter {
        private int mean;

        @Override
        public int apply(int sample) {
            mean += (sample - mean) >> 2;
            return mean;
        }

        @Override
        public void reset() {
            mean = 0;
        }
    }
}
