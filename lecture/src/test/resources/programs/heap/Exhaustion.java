import java.nio.ByteBuffer;
import java.util.*;

public class Exhaustion {
    public static void main(String[] args) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(256 * 1024);
        List<byte[]> kept = new ArrayList<>();
        while (true) kept.add(new byte[10_000]);
    }
}
