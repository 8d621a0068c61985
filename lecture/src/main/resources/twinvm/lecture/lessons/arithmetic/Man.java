public class Man {
    int work() {
        int x = 1;
        int y = 2;
        int z = (x + y) * 10;
        return z;
    }

    public static void main(String[] args) {
        int z = new Man().work();
        System.out.println(z);
    }
}
