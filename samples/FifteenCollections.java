/**
 * Fifteen calls of System.gc() are often said to age an object to 15. Run this with -Xlog:gc: each is a full
 * collection, and the first already moves the cat to the old generation.
 */
public class FifteenCollections {
    record Animal(String name) {}

    public static void main(String[] args) {
        Animal cat = new Animal("cat");
        for (int i = 0; i < 15; i++) {
            System.gc();
        }
        Animal dog = new Animal("dog");
        System.out.println("old: " + cat.name() + ", young: " + dog.name());
    }
}
