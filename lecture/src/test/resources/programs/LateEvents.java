public class LateEvents {
    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    public static void main(String[] args) {
        System.out.println("started");
        for (int i = 0; i < 3_000; i++) {
            if (i % 1_000 == 999) {
                System.gc();
            }
        }
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException e) {
            recurse(0);
        }
    }
}
