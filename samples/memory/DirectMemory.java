import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Fills direct memory, which lies outside the heap. A buffer's bytes are freed once a collection finds it unreachable.
 *
 * <pre>twinvm run -XX:MaxDirectMemorySize=4m --memory samples/memory/DirectMemory.java</pre>
 */
public class DirectMemory {
    static final int MEGABYTE = 1 << 20;

    public static void main(String[] args) {
        try {
            fillMemory();
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        for (int i = 0; i < 20; i++) {
            ByteBuffer.allocateDirect(MEGABYTE).putInt(i);
        }
        System.out.println("Twenty more buffers fit, since none is kept");
    }

    static void fillMemory() {
        List<ByteBuffer> retained = new ArrayList<>();
        while (true) {
            retained.add(ByteBuffer.allocateDirect(MEGABYTE));
        }
    }
}
