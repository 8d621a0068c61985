package twinvm.workbench.program;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import twinvm.workbench.InputException;
import twinvm.workbench.files.InputLimits;

/** Reads a source file. A byte-order mark overrides the requested encoding. */
public final class SourceText {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final List<Charset> CHARSETS_WITH_MARK =
            List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE);

    private SourceText() {}

    /** The text of {@code file}, without its byte-order mark. */
    public static String read(Path file, Charset encoding) {
        byte[] bytes = InputLimits.readBytes(file, InputLimits.MAX_SOURCE_BYTES);
        for (Charset charset : CHARSETS_WITH_MARK) {
            byte[] mark = BYTE_ORDER_MARK.getBytes(charset);
            if (bytes.length >= mark.length && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length)) {
                return decode(file, bytes, charset).substring(1);
            }
        }
        return decode(file, bytes, encoding);
    }

    private static String decode(Path file, byte[] bytes, Charset charset) {
        ByteBuffer input = ByteBuffer.wrap(bytes);
        try {
            String text = charset.newDecoder().decode(input).toString();
            // UTF-16 without a mark decodes as UTF-8, to a NUL beside each letter.
            if (text.lastIndexOf('\0', 1) >= 0) {
                throw newEncodingException(file, 1, charset, "UTF-16LE");
            }
            return text;
        } catch (CharacterCodingException e) {
            long line = (new String(bytes, 0, input.position(), charset) + "?")
                    .lines()
                    .count();
            throw newEncodingException(file, line, charset, charset.equals(StandardCharsets.UTF_8) ? "GBK" : "UTF-8");
        }
    }

    private static InputException newEncodingException(Path file, long line, Charset charset, String example) {
        return new InputException(file + ":" + line + ": this is not " + charset.name()
                + " text.\nName the file's encoding with --encoding, for example: --encoding " + example);
    }
}
