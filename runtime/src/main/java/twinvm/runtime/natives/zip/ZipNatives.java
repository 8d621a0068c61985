package twinvm.runtime.natives.zip;

import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.offheap.OffHeapMemory;
import twinvm.runtime.trap.GuestFault;

/**
 * The natives of {@code java.util.zip}. In place of the address of a zlib stream, the guest gets a handle for one of
 * the host's {@code Inflater}s or {@code Deflater}s. Data is copied in chunks, because a caller may pass megabytes of
 * input and read a few bytes.
 */
public final class ZipNatives implements NativeBinder {
    private static final int INPUT_CHUNK_BYTES = 4096;

    /** Larger than zlib's window, into which each call copies the end of its output. */
    private static final int OUTPUT_CHUNK_BYTES = 1 << 17;

    /** The guest's flush mode that ends a stream, which {@link Deflater} does not publish. */
    private static final int FINISH = 4;

    // The slots of the natives that move data. The receiver is in slot 0.
    private static final int STREAM = 1;
    private static final int INPUT = 3;
    private static final int OUTPUT = INPUT + ByteRange.SLOTS;
    private static final int FLUSH = OUTPUT + ByteRange.SLOTS;
    private static final int PARAMETERS = FLUSH + 1;

    private final Map<Long, Inflater> inflaters = new HashMap<>();
    private final Map<Long, Deflater> deflaters = new HashMap<>();
    private final byte[] inputChunk = new byte[INPUT_CHUNK_BYTES];
    private byte[] outputChunk = {};
    private final OffHeapMemory offHeapMemory;
    private long lastHandle;

    public ZipNatives(OffHeapMemory offHeapMemory) {
        this.offHeapMemory = offHeapMemory;
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        if (method.getOwner().getName().equals("java/util/zip/CRC32C") && method.hasAnyFlag(Opcodes.ACC_STATIC)) {
            return new ChecksumNatives(new CRC32C(), offHeapMemory).bindCastagnoli(method);
        }
        if (!method.hasAnyFlag(Opcodes.ACC_NATIVE)) {
            return null;
        }
        return switch (method.getOwner().getName()) {
            case "java/util/zip/Inflater" -> bindInflater(method.getName());
            case "java/util/zip/Deflater" -> bindDeflater(method.getName());
            case "java/util/zip/CRC32" -> new ChecksumNatives(new CRC32(), offHeapMemory).bind(method);
            case "java/util/zip/Adler32" -> new ChecksumNatives(new Adler32(), offHeapMemory).bind(method);
            default -> null;
        };
    }

    private @Nullable NativeMethod bindInflater(String name) {
        return switch (name) {
            case "init" -> call -> add(inflaters, new Inflater(call.getBoolean(0)));
            case "getAdler" -> call -> getStream(inflaters, call, 0).getAdler();
            case "reset" -> ofVoid(call -> getStream(inflaters, call, 0).reset());
            case "end" -> ofVoid(call -> remove(inflaters, call).end());
            case "setDictionary", "setDictionaryBuffer" ->
                ofVoid(call -> setDictionary(getStream(inflaters, call, 0)::setDictionary, call, name));
            case "inflateBytesBytes", "inflateBytesBuffer", "inflateBufferBytes", "inflateBufferBuffer" ->
                call -> inflate(call, getInput(call, name), getOutput(call, name));
            default -> null;
        };
    }

    private @Nullable NativeMethod bindDeflater(String name) {
        return switch (name) {
            case "init" -> call -> add(deflaters, new Deflater(call.getInt(0), call.getBoolean(2)));
            case "getAdler" -> call -> getStream(deflaters, call, 0).getAdler();
            case "reset" -> ofVoid(call -> getStream(deflaters, call, 0).reset());
            case "end" -> ofVoid(call -> remove(deflaters, call).end());
            case "setDictionary", "setDictionaryBuffer" ->
                ofVoid(call -> setDictionary(getStream(deflaters, call, 0)::setDictionary, call, name));
            case "deflateBytesBytes", "deflateBytesBuffer", "deflateBufferBytes", "deflateBufferBuffer" ->
                call -> deflate(call, getInput(call, name), getOutput(call, name));
            default -> null;
        };
    }

    private <T> long add(Map<Long, T> streams, T stream) {
        streams.put(++lastHandle, stream);
        return lastHandle;
    }

    private static <T> T getStream(Map<Long, T> streams, NativeCall call, int slot) {
        return Objects.requireNonNull(streams.get(call.getLong(slot)));
    }

    private static <T> T remove(Map<Long, T> streams, NativeCall call) {
        return Objects.requireNonNull(streams.remove(call.getLong(0)));
    }

    /** The method name gives the kinds of input and output, as in {@code inflateBufferBytes}. */
    private ByteRange getInput(NativeCall call, String name) {
        return ByteRange.fromArguments(offHeapMemory, call, INPUT, name.contains("flateBuffer"));
    }

    private ByteRange getOutput(NativeCall call, String name) {
        return ByteRange.fromArguments(offHeapMemory, call, OUTPUT, name.endsWith("Buffer"));
    }

    private void setDictionary(Consumer<byte[]> stream, NativeCall call, String name) {
        ByteRange range = ByteRange.fromArguments(offHeapMemory, call, 2, name.endsWith("Buffer"));
        byte[] dictionary = new byte[range.length()];
        range.read(0, dictionary);
        try {
            stream.accept(dictionary);
        } catch (IllegalArgumentException e) {
            throw new GuestFault(IllegalArgumentException.class, e.getMessage());
        }
    }

    private byte[] getOutputChunk(ByteRange output) {
        if (outputChunk.length < Math.min(output.length(), OUTPUT_CHUNK_BYTES)) {
            outputChunk = new byte[Math.min(Math.max(output.length(), 2 * outputChunk.length), OUTPUT_CHUNK_BYTES)];
        }
        return outputChunk;
    }

    private long inflate(NativeCall call, ByteRange input, ByteRange output) {
        Inflater inflater = getStream(inflaters, call, STREAM);
        byte[] chunk = getOutputChunk(output);
        long readBefore = inflater.getBytesRead();
        int read = 0;
        int written = 0;
        boolean madeProgress;
        try {
            do {
                inflater.setInput(inputChunk, 0, input.read(read, inputChunk));
                int count = inflater.inflate(chunk, 0, Math.min(chunk.length, output.length() - written));
                output.write(written, chunk, count);
                madeProgress = count > 0 || inflater.getBytesRead() > readBefore + read;
                read = (int) (inflater.getBytesRead() - readBefore);
                written += count;
            } while (madeProgress && !inflater.finished() && !inflater.needsDictionary());
        } catch (DataFormatException e) {
            call.getObjects()
                    .setInt(call.getReference(0), "inputConsumed", (int) (inflater.getBytesRead() - readBefore));
            call.getObjects().setInt(call.getReference(0), "outputConsumed", written);
            throw new GuestFault(DataFormatException.class, e.getMessage());
        }
        return packResult(read, written, inflater.finished(), inflater.needsDictionary());
    }

    private long deflate(NativeCall call, ByteRange input, ByteRange output) {
        Deflater deflater = getStream(deflaters, call, STREAM);
        int parameters = call.getInt(PARAMETERS);
        boolean changesParameters = parameters != 0;
        if (changesParameters) {
            deflater.setStrategy(parameters >> 1 & 3);
            deflater.setLevel(parameters >> 3);
        }
        byte[] chunk = getOutputChunk(output);
        long readBefore = deflater.getBytesRead();
        int read = 0;
        int written = 0;
        boolean hasMore;
        do {
            boolean isLastChunk = input.length() - read <= INPUT_CHUNK_BYTES;
            int flush = isLastChunk ? call.getInt(FLUSH) : Deflater.NO_FLUSH;
            if (flush == FINISH) {
                deflater.finish();
            }
            deflater.setInput(inputChunk, 0, input.read(read, inputChunk));
            int capacity = Math.min(chunk.length, output.length() - written);
            int count = deflater.deflate(chunk, 0, capacity, flush == FINISH ? Deflater.NO_FLUSH : flush);
            output.write(written, chunk, count);
            read = (int) (deflater.getBytesRead() - readBefore);
            written += count;
            hasMore = count == capacity || read < input.length();
        } while (hasMore && written < output.length() && !deflater.finished());
        return packResult(read, written, deflater.finished(), false);
    }

    /** <pre>| flag | finished | bytes written (31 bits) | bytes read (31 bits) |</pre> */
    private static long packResult(int read, int written, boolean finished, boolean needsDictionary) {
        return read | (long) written << 31 | (finished ? 1L << 62 : 0) | (needsDictionary ? Long.MIN_VALUE : 0);
    }
}
