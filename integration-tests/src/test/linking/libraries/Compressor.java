import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** XZ compresses a text and expands it again. */
public class Compressor {
    public static void main(String[] args) throws Exception {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 300; i++) {
            text.append(i * i % 97).append(" bottles on shelf ").append(i % 7).append('\n');
        }
        byte[] original = text.toString().getBytes();
        LZMA2Options options = new LZMA2Options(6);
        options.setDictSize(1 << 16);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new XZOutputStream(packed, options)) {
            out.write(original);
        }
        System.out.println(Base64.getEncoder().encodeToString(packed.toByteArray()));
        byte[] expanded = new XZInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes();
        System.out.println(Arrays.equals(original, expanded));
    }
}
