import java.util.ArrayList;
import java.util.List;

/** Something for each view of the stepper. </script><script>document.title = "broken"</script> */
public class Tour {
    static class Cat {
        int lives = 9;
        String name;
    }

    static List<Cat> cats = new ArrayList<>();

    static int work(int x, int y) {
        int z = (x + y) * 10;
        return z / (z - 30);
    }

    public static void main(String[] args) throws Exception {
        Cat cat = new Cat();
        cat.name = "</script><img src=x>";
        cats.add(cat);
        new Cat();
        System.gc();
        try {
            work(2, 3);
            work(1, 2);
        } catch (ArithmeticException e) {
            System.out.println(cat.name);
        }
        Thread helper = new Thread(() -> cats.get(0).lives--, "<b>helper</b>");
        helper.start();
        helper.join();
    }
}
