public class Fifteen {
    static class Cat {}

    static class Dog {}

    public static void main(String[] args) {
        Object cat = new Cat();
        for (int i = 0; i < 15; i++) {
            System.gc();
        }
        Object dog = new Dog();
        System.out.println(cat == dog);
    }
}
