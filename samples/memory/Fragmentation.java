/**
 * Fills most of an 8 MB heap with small arrays, drops every other one, and asks for one large array. A compacting
 * collector finds the space. Dalvik's moves nothing, and fails with half of its heap free.
 *
 * <pre>
 * twinvm run -Xmx8m samples/memory/Fragmentation.java
 * twinvm run --heap dalvik -Ddalvik.vm.heapgrowthlimit=8m -Xlog:gc --memory samples/memory/Fragmentation.java
 * twinvm run --heap dalvik -Ddalvik.vm.heapgrowthlimit=8m --large-heap samples/memory/Fragmentation.java
 * </pre>
 */
public class Fragmentation {
    static final byte[][] thumbnails = new byte[200][];

    public static void main(String[] args) {
        for (int i = 0; i < thumbnails.length; i++) {
            thumbnails[i] = new byte[32 << 10];
        }
        for (int i = 0; i < thumbnails.length; i += 2) {
            thumbnails[i] = null;
        }
        try {
            System.out.println("The photo's " + new byte[2 << 20].length + " bytes fit");
        } catch (OutOfMemoryError e) {
            Runtime runtime = Runtime.getRuntime();
            long free = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
            System.out.println(e.getClass().getName() + " for 2 MB, with " + (free >> 20) + " MB free");
        }
    }
}
