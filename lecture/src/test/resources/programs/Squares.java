public class Squares {
    static int square(int n) {
        return n * n;
    }

    public static void main(String[] args) {
        int sum = square(1) + square(2) + square(3);
        for (int i = 0; i < 3; i++) {
            sum += i;
        }
        int[] scores = {90, 72, 55};
        String title = "The results of the first term";
        var passed = new java.util.ArrayList<Integer>();
        var counts = new java.util.HashMap<String, Integer>();
        var report = new StringBuilder();
        double average = 0;
        for (int score : scores) {
            average += score / 3.0;
        }
    }
}
