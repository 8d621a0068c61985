package twinvm.runtime.hostio;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a replay log: a response, and enough of its request to match it.
 *
 * @param requestHash see {@link HostRequest#computeRequestHash}
 * @param contentHash see {@link HostRequest#computeContentHash}
 * @param value the result of {@link HostIo#execute}
 */
record RecordedResponse(
        HostOperation operation,
        int requestHash,
        int contentHash,
        @Nullable Object value) {
    private static final List<HostOperation> OPERATIONS = List.of(HostOperation.values());

    private static final int NULL = 0;
    private static final int LONG = 1;
    private static final int STRING = 2;
    private static final int BYTE_ARRAY = 3;
    private static final int LONG_ARRAY = 4;
    private static final int STRING_ARRAY = 5;
    private static final int FAILURE = 6;

    boolean matches(HostRequest request) {
        return operation == request.operation() && requestHash == request.computeRequestHash();
    }

    /** The size of the response to a read. Every other response is small, and counts as 0. */
    int getByteCount() {
        return value instanceof byte[] bytes ? bytes.length : 0;
    }

    void write(DataOutputStream out) throws IOException {
        out.writeByte(OPERATIONS.indexOf(operation));
        out.writeInt(requestHash);
        out.writeInt(contentHash);
        writeValue(out, value);
    }

    /** Returns null at the end of {@code in}. */
    static @Nullable RecordedResponse read(DataInputStream in) throws IOException {
        int operation = in.read();
        return operation < 0
                ? null
                : new RecordedResponse(OPERATIONS.get(operation), in.readInt(), in.readInt(), readValue(in));
    }

    private static void writeValue(DataOutputStream out, @Nullable Object value) throws IOException {
        switch (value) {
            case null -> out.writeByte(NULL);
            case Long number -> {
                out.writeByte(LONG);
                out.writeLong(number);
            }
            case String text -> {
                writeHeader(out, STRING, text.length());
                out.writeChars(text);
            }
            case byte[] bytes -> {
                writeHeader(out, BYTE_ARRAY, bytes.length);
                out.write(bytes);
            }
            case long[] numbers -> {
                writeHeader(out, LONG_ARRAY, numbers.length);
                for (long number : numbers) {
                    out.writeLong(number);
                }
            }
            case String[] texts -> {
                writeHeader(out, STRING_ARRAY, texts.length);
                for (String text : texts) {
                    writeValue(out, text);
                }
            }
            case HostFailure failure -> {
                out.writeByte(FAILURE);
                writeValue(out, failure.type());
                writeValue(out, failure.subject());
                writeValue(out, failure.detail());
                writeValue(out, failure.reason());
            }
            default -> throw new IllegalArgumentException("cannot record a response of " + value.getClass());
        }
    }

    private static void writeHeader(DataOutputStream out, int tag, int length) throws IOException {
        out.writeByte(tag);
        out.writeInt(length);
    }

    private static @Nullable Object readValue(DataInputStream in) throws IOException {
        return switch (in.readByte()) {
            case LONG -> in.readLong();
            case STRING -> {
                char[] text = new char[in.readInt()];
                for (int i = 0; i < text.length; i++) {
                    text[i] = in.readChar();
                }
                yield new String(text);
            }
            case BYTE_ARRAY -> in.readNBytes(in.readInt());
            case LONG_ARRAY -> {
                long[] numbers = new long[in.readInt()];
                for (int i = 0; i < numbers.length; i++) {
                    numbers[i] = in.readLong();
                }
                yield numbers;
            }
            case STRING_ARRAY -> {
                String[] texts = new String[in.readInt()];
                for (int i = 0; i < texts.length; i++) {
                    texts[i] = Objects.requireNonNull(readString(in));
                }
                yield texts;
            }
            case FAILURE ->
                new HostFailure(Objects.requireNonNull(readString(in)), readString(in), readString(in), readString(in));
            default -> null;
        };
    }

    private static @Nullable String readString(DataInputStream in) throws IOException {
        return (String) readValue(in);
    }
}
