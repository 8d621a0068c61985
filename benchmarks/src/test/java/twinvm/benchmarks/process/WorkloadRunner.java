package twinvm.benchmarks.process;

import java.lang.reflect.Method;

/** The measured program, which calls the static method {@code run()} of a class repeatedly. */
public final class WorkloadRunner {
    private WorkloadRunner() {}

    /**
     * With {@code CLASS calls N}, prints a checksum of the results of N calls. With {@code CLASS millis N}, prints how
     * many calls take N milliseconds.
     */
    public static void main(String[] args) throws ReflectiveOperationException {
        long start = System.nanoTime();
        Method workload = Class.forName(args[0]).getMethod("run");
        boolean isSizing = args[1].equals("millis");
        long limit = Long.parseLong(args[2]);
        long checksum = 0;
        long callCount = 0;
        while ((isSizing ? (System.nanoTime() - start) / 1_000_000 : callCount) < limit) {
            checksum = 31 * checksum + String.valueOf(workload.invoke(null)).hashCode();
            callCount++;
        }
        System.out.println(isSizing ? callCount : checksum);
    }
}
