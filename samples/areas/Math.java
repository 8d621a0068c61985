/**
 * Something in every runtime data area: two frames on the stack, a class in the method area, and objects on the heap
 * that a local and a static field refer to. It has a folder to itself, because it hides java.lang.Math from the
 * sources beside it.
 */
public class Math {
    static class User {
        int id = 7;
    }

    static final int OFFSET = 600;
    static User user = new User();

    int compute() {
        int a = 1;
        int b = 2;
        int c = (a + b) * 10;
        return c;
    }

    public static void main(String[] args) {
        Math math = new Math();
        System.out.println(math.compute() + OFFSET + user.id);
    }
}
