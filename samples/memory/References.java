import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * The three strengths of reference, and a cleaner.
 *
 * <pre>twinvm run -Xmx16m samples/memory/References.java</pre>
 */
public class References {
    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> soft = new SoftReference<>(new Object());
        Reference<Object> weak = new WeakReference<>(new Object());
        Reference<Object> phantom = new PhantomReference<>(new Object(), queue);
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner.create().register(new Object(), cleaned::countDown);

        System.gc();
        System.out.println("After a collection, the soft reference is cleared: " + soft.refersTo(null));
        System.out.println("The weak reference is cleared: " + weak.refersTo(null));
        System.out.println("The phantom reference is in its queue: " + (queue.remove() == phantom));
        cleaned.await();
        System.out.println("The cleaner has run");

        try {
            exhaustHeap();
        } catch (OutOfMemoryError e) {
            System.out.println("After the heap ran out, the soft reference is cleared: " + soft.refersTo(null));
        }
    }

    static void exhaustHeap() {
        List<byte[]> retained = new ArrayList<>();
        while (true) {
            retained.add(new byte[1 << 20]);
        }
    }
}
