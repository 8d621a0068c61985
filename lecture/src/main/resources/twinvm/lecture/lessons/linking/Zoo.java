public class Zoo {
    static int legsOf(Animal animal) {
        return animal.legs();
    }

    public static void main(String[] args) {
        int cat = legsOf(new Cat());
        int hen = legsOf(new Hen());
        System.out.println(cat + hen);
    }
}

abstract class Animal {
    abstract int legs();
}

class Cat extends Animal {
    int legs() { return 4; }
}

class Hen extends Animal {
    int legs() { return 2; }
}
