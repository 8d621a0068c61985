/** The classic first example: work() takes 12 stack instructions, 5 register instructions, and 2 once folded. */
public class Man {
    int work() {
        int x = 1;
        int y = 2;
        int z = (x + y) * 10;
        return z;
    }

    public static void main(String[] args) {
        System.out.println(new Man().work());
    }
}
