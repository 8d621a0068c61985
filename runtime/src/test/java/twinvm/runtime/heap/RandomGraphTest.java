package twinvm.runtime.heap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import twinvm.runtime.management.options.CollectorRegistry;

/** Mutates a random object graph in the heap and in a model on the host, and checks that they stay the same. */
class RandomGraphTest {
    @Property(tries = 25, seed = "1", shrinking = ShrinkingMode.OFF)
    void serialCollectorPreservesTheGraph(@ForAll long seed) {
        Random random = new Random(seed);
        String flags = "-Xms2m -Xmx%dm -XX:NewRatio=%d -XX:SurvivorRatio=%d -XX:MaxTenuringThreshold=%d"
                .formatted(2 << random.nextInt(3), 1 + random.nextInt(3), 1 + random.nextInt(8), random.nextInt(16));
        flags += random.nextBoolean() ? " -XX:NewSize=256k" : "";
        flags += random.nextInt(4) == 0 ? " -XX:PretenureSizeThreshold=2k" : "";
        new Mutator(flags, random).run(8000);
    }

    @Property(tries = 3, seed = "4", shrinking = ShrinkingMode.OFF)
    void everyCollectorPreservesTheGraph(@ForAll long seed) {
        for (String collector : CollectorRegistry.getNames()) {
            new Mutator("-Xms2m -Xmx4m --heap=" + collector, new Random(seed)).run(8000);
        }
    }

    @Property(tries = 12, seed = "2", shrinking = ShrinkingMode.OFF)
    void markSweepCollectorPreservesTheGraph(@ForAll long seed) {
        Random random = new Random(seed);
        new Mutator("--heap=dalvik -Xms256k -Xmx" + (1 << random.nextInt(3)) + "m", random).run(8000);
    }

    @Property(tries = 3, seed = "3", shrinking = ShrinkingMode.OFF)
    void everyCollectorPreservesTheGraphInStressMode(@ForAll long seed) {
        for (String collector : CollectorRegistry.getNames()) {
            new Mutator("-Xmx2m -XX:+ScavengeALot --heap=" + collector, new Random(seed)).run(1000);
        }
    }

    /** The expected state of one object. */
    private static final class Model {
        final Shape shape;
        final Model[] children;
        final int stamp;
        int hash;

        Model(Shape shape, int children, int stamp) {
            this.shape = shape;
            this.children = new Model[children];
            this.stamp = stamp;
        }

        int getChildOffset(int index) {
            return index + (shape.isArray() ? ObjectLayout.ARRAY_HEADER : TestHeap.LEFT);
        }
    }

    /** Tracks addresses from events alone, as a lecture page does. */
    private static final class Tracker implements ObjectObserver, CollectionListener {
        final Set<Integer> objects = new HashSet<>();
        final Set<Integer> arrivals = new HashSet<>();

        @Override
        public void onAllocate(int ref, Shape shape, SpaceDescriptor space) {
            assertThat(objects.add(ref)).isTrue();
        }

        @Override
        public void onMove(int from, int to, SpaceDescriptor space) {
            onReclaim(from);
            arrivals.add(to);
        }

        @Override
        public void onPromote(int from, int to, PromotionReason reason) {
            onReclaim(from);
            arrivals.add(to);
        }

        @Override
        public void onReclaim(int ref) {
            assertThat(objects.remove(ref)).isTrue();
        }

        @Override
        public void onCollectionEnd(CollectionReport report) {
            objects.addAll(arrivals);
            arrivals.clear();
        }
    }

    private static final class Mutator {
        private final TestHeap test;
        private final Random random;
        private final Model[] roots;
        private final Tracker tracker;

        Mutator(String flags, Random random) {
            this.random = random;
            test = new TestHeap(flags + " -XX:+VerifyAfterGC");
            roots = new Model[test.roots.length];
            tracker = random.nextBoolean() ? new Tracker() : null;
            if (tracker != null) {
                test.heap.setObjectObserver(tracker);
                test.heap.addListener(tracker);
            }
        }

        void run(int steps) {
            test.heap.startBoot();
            for (int step = 1; step <= steps; step++) {
                mutate();
                if (step == 50) {
                    test.heap.finishBoot();
                }
                if (step % 500 == 0) {
                    assertMatchesModel();
                }
            }
            assertThat(test.reports).isNotEmpty();
        }

        private void mutate() {
            int root = random.nextInt(roots.length);
            int choice = random.nextInt(1000);
            if (choice < 450) {
                allocate(root);
            } else if (choice < 800) {
                storeChild(root, random.nextInt(roots.length));
            } else if (choice < 950) {
                loadChild(root, random.nextInt(roots.length));
            } else if (choice < 998 && roots[root] != null) {
                roots[root].hash = test.heap.getIdentityHash(test.roots[root]);
            } else if (choice == 999) {
                test.heap.collectFull();
            }
        }

        private void allocate(int root) {
            int kind = random.nextInt(20);
            int stamp = random.nextInt();
            Model model;
            int ref;
            if (kind < 12) {
                model = new Model(kind == 0 ? TestHeap.WEAK : TestHeap.NODE, kind == 0 ? 1 : 2, stamp);
                ref = test.allocate(model.shape);
            } else if (kind < 15) {
                model = new Model(TestHeap.OBJECTS, random.nextInt(kind == 12 ? 600 : 6), stamp);
                ref = test.runWithRetry(() -> test.heap.allocateArray(TestHeap.OBJECTS, model.children.length));
            } else {
                model = new Model(TestHeap.BYTES, 0, stamp);
                ref = test.allocateBytes(4 + random.nextInt(random.nextInt(30) == 0 ? 600_000 : 30_000));
            }
            if (ref == 0) {
                assertMatchesModel();
                Arrays.fill(roots, 0, 1 + random.nextInt(roots.length), null);
                Arrays.setAll(test.roots, i -> roots[i] == null ? 0 : test.roots[i]);
                return;
            }
            int[] body = Arrays.copyOfRange(
                    test.heap.getMemory(), ref + model.getChildOffset(0), ref + test.heap.getSizeInWords(ref));
            assertThat(Arrays.equals(body, new int[body.length])).as("zeroed").isTrue();
            if (model.shape != TestHeap.OBJECTS) {
                test.heap.getMemory()[ref + test.heap.getSizeInWords(ref) - 1] = stamp;
            }
            if (model.children.length > 0) {
                model.children[0] = roots[root];
                test.setField(ref, model.getChildOffset(0), test.roots[root]);
            }
            roots[root] = model;
            test.roots[root] = ref;
        }

        private boolean hasStrongChildren(int root) {
            return roots[root] != null && roots[root].shape != TestHeap.WEAK && roots[root].children.length > 0;
        }

        private void storeChild(int parent, int child) {
            if (hasStrongChildren(parent)) {
                int index = random.nextInt(roots[parent].children.length);
                roots[parent].children[index] = roots[child];
                test.setField(test.roots[parent], roots[parent].getChildOffset(index), test.roots[child]);
            }
        }

        private void loadChild(int parent, int into) {
            if (hasStrongChildren(parent)) {
                int index = random.nextInt(roots[parent].children.length);
                test.roots[into] = test.getField(test.roots[parent], roots[parent].getChildOffset(index));
                roots[into] = roots[parent].children[index];
            }
        }

        private void assertMatchesModel() {
            test.heap.verify();
            Map<Model, Integer> addresses = new IdentityHashMap<>();
            Deque<Model> unvisited = new ArrayDeque<>();
            Map<Model, Integer> referents = new IdentityHashMap<>();
            for (int i = 0; i < roots.length; i++) {
                assertAddress(roots[i], test.roots[i], addresses, unvisited);
            }
            while (!unvisited.isEmpty()) {
                Model model = unvisited.remove();
                int ref = addresses.get(model);
                assertContents(model, ref);
                for (int i = 0; i < model.children.length; i++) {
                    int child = test.getField(ref, model.getChildOffset(i));
                    if (model.shape == TestHeap.WEAK) {
                        referents.put(model, child);
                    } else {
                        assertAddress(model.children[i], child, addresses, unvisited);
                    }
                }
            }
            assertThat(new HashSet<>(addresses.values())).hasSize(addresses.size());
            referents.forEach((weak, referent) -> {
                if (addresses.containsKey(weak.children[0])) {
                    assertThat(referent).as("a strongly held referent").isEqualTo(addresses.get(weak.children[0]));
                }
            });
            if (tracker != null) {
                Set<Integer> objects = new HashSet<>();
                test.heap.forEachObject(objects::add);
                assertThat(tracker.objects.equals(objects))
                        .as("events match the heap")
                        .isTrue();
            }
        }

        private static void assertAddress(Model model, int ref, Map<Model, Integer> addresses, Deque<Model> unvisited) {
            if (model != null && addresses.putIfAbsent(model, ref) == null) {
                unvisited.add(model);
            }
            assertThat(ref).isEqualTo(model == null ? 0 : addresses.get(model));
        }

        private void assertContents(Model model, int ref) {
            assertThat(test.heap.getShape(ref)).isSameAs(model.shape);
            if (model.shape != TestHeap.OBJECTS) {
                assertThat(test.getField(ref, test.heap.getSizeInWords(ref) - 1))
                        .isEqualTo(model.stamp);
            }
            if (model.hash != 0) {
                assertThat(test.heap.getIdentityHash(ref)).isEqualTo(model.hash);
            }
        }
    }
}
