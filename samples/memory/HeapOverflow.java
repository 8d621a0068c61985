import java.util.ArrayList;
import java.util.List;

/**
 * Retains every array that it allocates until the heap is full, then releases them and continues.
 *
 * <pre>twinvm run -Xmx8m -Xlog:gc --memory samples/memory/HeapOverflow.java</pre>
 */
public class HeapOverflow {
    public static void main(String[] args) {
        try {
            fillMemory();
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        System.out.println("With the arrays unreachable, there is space for " + new byte[1 << 20].length + " bytes");
    }

    static void fillMemory() {
        List<long[]> retained = new ArrayList<>();
        while (true) {
            retained.add(new long[1000]);
        }
    }
}
