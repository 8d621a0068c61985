package twinvm.benchmarks.suite;

/** Builds, searches, cuts and compares text: mostly the class library's own string code. */
public final class Strings {
    private static final String[] WORDS = {"stack", "register", "frame", "operand", "dispatch", "heap", "move"};

    private Strings() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        XorshiftRandom generator = new XorshiftRandom();
        long hash = 0;
        for (int round = 0; round < 350; round++) {
            StringBuilder line = new StringBuilder();
            for (int word = 0; word < 8; word++) {
                line.append(WORDS[generator.nextInt(WORDS.length)])
                        .append(generator.nextInt(1_000))
                        .append(' ');
            }
            hash = hash * 31 + digest(line.toString());
        }
        return Checksum.expect(6_190_803_649_092_081_593L, hash);
    }

    @SuppressWarnings("CompareToZero") // String specifies the exact result of compareTo.
    private static int digest(String line) {
        int digest = line.replace('e', 'E').hashCode() + line.indexOf("frame");
        String previous = "";
        int start = 0;
        for (int end = line.indexOf(' '); end >= 0; end = line.indexOf(' ', start)) {
            String word = line.substring(start, end);
            digest = digest * 7 + word.compareTo(previous) + word.charAt(word.length() - 1);
            previous = word;
            start = end + 1;
        }
        return digest;
    }
}
