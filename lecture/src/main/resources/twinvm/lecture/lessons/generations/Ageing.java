public class Ageing {
    static class Tortoise {
        int laps;
    }

    public static void main(String[] args) {
        Tortoise tortoise = new Tortoise();
        while (tortoise.laps < 52) {
            byte[] mayfly = new byte[40 * 1024];
            tortoise.laps += 1 + mayfly[0];
        }
    }
}
