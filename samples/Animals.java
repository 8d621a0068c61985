/** One call site, two targets: linking resolves Animal.sound once, and the override is selected at every call. */
public class Animals {
    abstract static class Animal {
        abstract String sound();
    }

    static class Cat extends Animal {
        @Override
        String sound() {
            return "meow";
        }
    }

    static class Dog extends Animal {
        @Override
        String sound() {
            return "woof";
        }
    }

    static void listenTo(Animal animal) {
        System.out.println(animal.sound());
    }

    public static void main() {
        Animal animal = new Cat();
        listenTo(animal);
        animal = new Dog();
        listenTo(animal);
    }
}
