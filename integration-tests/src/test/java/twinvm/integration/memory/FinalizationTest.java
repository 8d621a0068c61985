package twinvm.integration.memory;

import org.junit.jupiter.api.Test;
import twinvm.integration.Guest;

/** An object is finalizable once {@code Object.<init>} has returned (JLS §12.6.1). */
class FinalizationTest {
    @Test
    void finalizerIsRegisteredWhenTheConstructorOfObjectReturns() {
        Guest.fromSource("""
                import java.io.*;
                import java.lang.ref.*;
                import java.util.*;
                import java.util.concurrent.Callable;
                import java.util.concurrent.atomic.AtomicInteger;

                public class Main {
                    static final AtomicInteger finalizedCount = new AtomicInteger();

                    static int fail() { throw new IllegalArgumentException(); }

                    static class Base {
                        Base() {}
                        Base(int value) { fail(); }
                        Base(long value) { this(fail()); }
                    }

                    static class Resource extends Base implements Cloneable, Serializable {
                        Resource() {}
                        Resource(int value) { super(value); }
                        Resource(long value) { super(value); }
                        Resource(String prologue) { fail(); super(); }
                        Object copy() throws Exception { return clone(); }
                        @Override protected void finalize() { finalizedCount.incrementAndGet(); }
                    }

                    static class Disabled extends Resource {
                        @Override protected void finalize() {}
                    }

                    static class Enabled extends Disabled {
                        @Override protected void finalize() { finalizedCount.incrementAndGet(); }
                    }

                    static class LibrarySubclass extends ArrayList<String> {
                        @Override protected void finalize() { finalizedCount.incrementAndGet(); }
                    }

                    static void report(String name, Callable<?> construction) throws Exception {
                        try {
                            construction.call();
                        } catch (IllegalArgumentException expected) {
                            name += " (failed)";
                        }
                        for (int i = 0; i < 3; i++) {
                            System.gc();
                            Thread.sleep(10);
                            System.runFinalization();
                        }
                        System.out.println(name + ": " + finalizedCount.getAndSet(0));
                    }

                    public static void main(String[] args) throws Exception {
                        for (int i = 0; i < 20_000; i++) {
                            new Base();
                        }
                        report("plain", Resource::new);
                        report("argument", () -> new Resource(fail()));
                        report("after Object", () -> new Resource(1));
                        report("before Object", () -> new Resource(1L));
                        report("prologue", () -> new Resource(""));
                        report("clone", () -> new Resource().copy());
                        report("disabled", Disabled::new);
                        report("enabled again", Enabled::new);
                        report("library superclass", LibrarySubclass::new);
                        report("reflection", () -> Resource.class.getDeclaredConstructor().newInstance());
                        report("hot", () -> {
                            for (int i = 0; i < 20_000; i++) {
                                new Resource();
                            }
                            return null;
                        });
                        report("deserialization", () -> {
                            var bytes = new ByteArrayOutputStream();
                            new ObjectOutputStream(bytes).writeObject(new Resource());
                            return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                        });
                        var phantom = new PhantomReference<>(new Disabled(), null);
                        System.gc();
                        System.out.println("empty finalizer delays nothing: " + phantom.refersTo(null));
                    }
                }
                """).assertSameAsHost();
    }
}
