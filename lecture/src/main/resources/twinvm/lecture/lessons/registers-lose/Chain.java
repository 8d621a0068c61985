public class Chain {
    static int next(int x) {
        return x + 1;
    }

    static int third(int x) {
        return next(next(next(x)));
    }

    public static void main(String[] args) {
        System.out.println(third(0));
    }
}
