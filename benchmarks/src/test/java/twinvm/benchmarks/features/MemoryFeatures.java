package twinvm.benchmarks.features;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Reference objects, identity hashes and collections. */
final class MemoryFeatures {
    private static final class Finalizable {
        int state;

        @Override
        @SuppressWarnings("removal")
        protected void finalize() {
            state = 1;
        }
    }

    private MemoryFeatures() {}

    static void addTo(Catalog catalog) {
        Object referent = new Object();
        catalog.add("reference.weak", _ -> new WeakReference<>(referent).get() == referent ? 1 : 0);
        catalog.add("reference.soft", _ -> new SoftReference<>(referent).refersTo(referent) ? 1 : 0);
        catalog.addPrepared("reference.phantom", () -> {
            ReferenceQueue<Object> queue = new ReferenceQueue<>();
            return _ -> new PhantomReference<>(new Object(), queue).enqueue() && queue.poll() != null ? 1 : 0;
        });
        catalog.addPrepared("reference.weakMap", () -> {
            Map<Object, Integer> map = new WeakHashMap<>();
            return index -> map.put(new Object(), index) == null ? 1 : 0;
        });
        catalog.addPrepared("reference.cleaner", () -> {
            Cleaner cleaner = Cleaner.create();
            return _ -> cleaner.register(new Object(), () -> {}) == null ? 0 : 1;
        });
        catalog.add("reference.finalizer", _ -> new Finalizable().hashCode() == 0 ? 0 : 1);
        catalog.add(
                "reference.threadLocal",
                index -> ThreadLocal.withInitial(() -> index).get());
        catalog.add("memory.identityHash", _ -> Integer.signum(System.identityHashCode(new Object())));
        catalog.add("memory.free", _ -> Long.signum(Runtime.getRuntime().freeMemory()));
        catalog.add("memory.gc", _ -> {
            System.gc();
            return 0;
        });
        catalog.addLoop("memory.retainNodes", count -> {
            List<Integer> list = new LinkedList<>();
            for (int i = 0; i < count; i++) {
                list.add(i);
            }
            return list.size();
        });
        catalog.addLoop("memory.retainArrays", count -> {
            byte[][] window = new byte[5000][];
            for (int i = 0; i < count; i++) {
                window[i % window.length] = new byte[10_000];
            }
            return window[0].length;
        });
    }
}
