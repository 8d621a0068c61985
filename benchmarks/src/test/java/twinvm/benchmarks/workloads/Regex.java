package twinvm.benchmarks.workloads;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import twinvm.benchmarks.suite.Checksum;

/** RE2/J compiles patterns and finds their matches in a log. */
public final class Regex {
    private static final String[] PATTERNS = {"(\\w+)@(\\w+)\\.test", "\\d+\\.\\d+", "(?i)(STACK|REG\\w*) [a-m]+"};
    private static final String LOG = new Prose().fill("%.% ~@~.test §\n", 55);

    private Regex() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        long hash = 0;
        for (String pattern : PATTERNS) {
            Matcher matcher = Pattern.compile(pattern).matcher(LOG);
            while (matcher.find()) {
                hash = hash * 31 + matcher.start() + matcher.end();
            }
        }
        return Checksum.expect(-1_787_711_880_231_642_847L, hash);
    }
}
