import java.io.Serializable;
import java.util.Iterator;
import java.util.function.Supplier;

/** Every kind of code in an interface, which Android has only since API level 24. */
public class InterfaceCode {
    private static String secret = "secret";

    static String log(String text) {
        System.out.println(text);
        return text;
    }

    interface Counter {
        String INITIALIZED = log("Counter initialized");

        static long add(long left, int right) {
            return twice(left) + right;
        }

        private static long twice(long value) {
            return 2 * value;
        }
    }

    interface Named {
        String getName();

        default String greet() {
            Supplier<String> lambda = (Supplier<String> & Serializable) () -> decorate(getName());
            return lambda.get() + secret;
        }

        default Object getTag() {
            class Local {}
            return Local.class.getSimpleName();
        }

        default String decorateOther(Named other) {
            try {
                return other.decorate("other");
            } catch (NullPointerException e) {
                return "null receiver";
            }
        }

        private String decorate(String text) {
            return "<" + text + ">";
        }
    }

    interface Loud extends Named {
        @Override
        default String greet() {
            return Named.super.greet().toUpperCase();
        }

        @Override
        default String getTag() {
            return "covariant";
        }
    }

    interface Plain extends Named {}

    interface Empty extends Iterator<String> {
        @Override
        default boolean hasNext() {
            return false;
        }

        @Override
        default void remove() {
            log("removed");
        }
    }

    static class Base implements Plain {
        @Override
        public String getName() {
            return "base";
        }
    }

    static class Derived extends Base implements Loud {}

    static class Overrider extends Base implements Plain {
        @Override
        public String greet() {
            return super.greet() + "!";
        }
    }

    static class Greeter {
        public String greet() {
            return "the class wins";
        }
    }

    static class Inheritor extends Greeter implements Plain {
        @Override
        public String getName() {
            return "" + Plain.super.getTag();
        }
    }

    public static void main(String[] args) {
        log("start");
        log("" + Counter.add(20, 2));
        Loud lambda = () -> "lambda";
        for (Named named : new Named[] {new Base(), new Derived(), new Overrider(), new Inheritor(), lambda}) {
            log(named.greet() + " " + named.getName() + " " + named.getTag() + " " + named.decorateOther(null));
        }
        Empty empty = () -> "next";
        empty.remove();
        empty.forEachRemaining(InterfaceCode::log);
    }
}
