import java.util.*;

public class Survivors {
    record Person(String name, int age) {}

    public static void main(String[] args) {
        Map<String, Person> people = new HashMap<>();
        for (String name : List.of("Ann", "Bob", "Cy", "Di", "Ed")) people.put(name, new Person(name, 20));
        int[][] grid = {{1, 2}, {3, 4}, {5, 6}};
        for (int i = 0; i < 3; i++) new byte[50_000].hashCode();
        int end = 0;
    }
}
