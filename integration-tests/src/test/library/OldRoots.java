import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;

/** Parked threads and interned strings become old, are skipped by minor collections, and then acquire young objects. */
public class OldRoots {
    private static Object garbage;

    public static void main(String[] args) throws Exception {
        List<String> interned = new ArrayList<>();
        List<SynchronousQueue<String>> queues = new ArrayList<>();
        BlockingQueue<String> results = new LinkedBlockingQueue<>();
        for (int i = 0; i < 3; i++) {
            SynchronousQueue<String> queue = new SynchronousQueue<>();
            queues.add(queue);
            Thread.ofVirtual().start(() -> accumulate(queue, results));
        }
        for (int round = 0; round < 12; round++) {
            queues.get(round % 3).put("r" + round);
            interned.add(("kept" + round).intern());
            ("dropped" + round).intern();
            for (int i = 0; i < 40 * (1 + round % 4); i++) {
                garbage = new byte[20_000];
            }
            if (round == 5) {
                System.gc();
            }
        }
        for (SynchronousQueue<String> queue : queues) {
            queue.put("");
            System.out.println(results.take());
        }
        for (int round = 0; round < interned.size(); round++) {
            System.out.println((("kept" + round).intern() == interned.get(round)) + " " + ("dropped" + round).intern());
        }
    }

    private static void accumulate(BlockingQueue<String> queue, Queue<String> results) {
        try {
            String text = "";
            for (String part = queue.take(); !part.isEmpty(); part = queue.take()) {
                text += part;
            }
            results.add(text);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
