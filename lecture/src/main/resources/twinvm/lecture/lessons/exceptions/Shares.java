public class Shares {
    static int divide(int a, int b) {
        return a / b;
    }

    static int share(int people) {
        return divide(12, people);
    }

    public static void main(String[] args) {
        try {
            System.out.println(share(4));
            System.out.println(share(0));
        } catch (ArithmeticException e) {
            System.out.println("nobody");
        }
    }
}
