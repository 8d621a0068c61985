package twinvm.benchmarks.workloads;

import com.google.zxing.ReaderException;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.decoder.Decoder;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import twinvm.benchmarks.suite.Checksum;

/** ZXing encodes text as a QR code, damages it and decodes it through error correction. */
public final class Barcode {
    private static final String MESSAGE = new Prose().words(35);

    private Barcode() {}

    public static void main(String[] args) throws WriterException, ReaderException {
        System.out.println(run());
    }

    public static long run() throws WriterException, ReaderException {
        ByteMatrix code = Encoder.encode(MESSAGE, ErrorCorrectionLevel.Q).getMatrix();
        int size = code.getWidth();
        BitMatrix scanned = new BitMatrix(size);
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                if (code.get(x, y) == 1) {
                    scanned.set(x, y);
                }
            }
        }
        scanned.setRegion(size / 2, size / 2, 9, 9);
        return Checksum.expect(
                5_292_345_024L, new Decoder().decode(scanned).getText().hashCode() * 31L + size);
    }
}
