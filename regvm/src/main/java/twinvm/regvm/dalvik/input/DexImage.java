package twinvm.regvm.dalvik.input;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.Adler32;
import org.jf.dexlib2.Opcodes;
import org.jf.dexlib2.dexbacked.DexBackedDexFile;
import org.jf.dexlib2.dexbacked.raw.HeaderItem;

/**
 * The bytes of one dex file. From version 041 on, that is a container of several logical files that share their data.
 *
 * @param origin the file, as messages name it: {@code app.dex} or {@code app.apk!/classes2.dex}
 */
public record DexImage(String origin, byte[] bytes) implements Serializable {
    private static final List<String> VERSIONS = List.of("035", "037", "038", "039", "040", "041");
    private static final String CONTAINER_VERSION = "041";
    private static final int CONTAINER_SIZE_OFFSET = 0x70;
    private static final int CONTAINER_HEADER_SIZE = 0x78;
    private static final int MAGIC_SIZE = 7;
    /** The API level whose opcodes are those of every version from 039 on. */
    private static final int API_LEVEL = 28;
    /** Each logical file takes a copy of its container; this bounds their sum. */
    private static final long MAX_EXPANDED_BYTES = 1L << 30;

    private static final Pattern TYPE = Pattern.compile("V|\\[{0,255}([ZBCSIFJD]|L[^/;.\\[()]++(/[^/;.\\[()]++)*+;)");

    /** The descriptors of all types that the file mentions. */
    public List<String> readTypes() {
        return read(
                "its list of types",
                () -> open().stream()
                        .flatMap(dex -> dex.getTypeSection().stream())
                        .toList());
    }

    /** Whether it uses most of the 16-bit indexes for its strings, fields or methods. Each type has a string. */
    public boolean isOverHalfFull() {
        checkHeader(0);
        return IntStream.of(
                        HeaderItem.STRING_COUNT_OFFSET, HeaderItem.FIELD_COUNT_OFFSET, HeaderItem.METHOD_COUNT_OFFSET)
                .anyMatch(count -> getHeader().getInt(count) > Short.MAX_VALUE);
    }

    private ByteBuffer getHeader() {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Opens each logical file, and checks its header and the tables that everything else refers to. */
    List<DexBackedDexFile> open() {
        List<DexBackedDexFile> files = new ArrayList<>();
        int offset = 0;
        do {
            int size = checkHeader(offset);
            if ((long) files.size() * bytes.length > MAX_EXPANDED_BYTES) {
                throw createMalformedError("its container holds too many files for its size");
            }
            files.add(openLogicalFile(offset));
            offset += size;
        } while (offset < bytes.length);
        return files;
    }

    /** Offsets are relative to the container, and dexlib2 expects the header at offset 0, so a copy has it there. */
    private DexBackedDexFile openLogicalFile(int headerOffset) {
        byte[] contents = headerOffset == 0 ? bytes : bytes.clone();
        System.arraycopy(bytes, headerOffset, contents, 0, headerOffset == 0 ? 0 : HeaderItem.ITEM_SIZE);
        return read("its tables", () -> {
            // dexlib2's own check of the header rejects the versions after 039.
            int version = Integer.parseInt(readVersion(headerOffset));
            Opcodes opcodes = version < 39 ? Opcodes.forDexVersion(version) : Opcodes.forApi(API_LEVEL);
            DexBackedDexFile dex = new DexBackedDexFile(opcodes, contents, 0, false) {};
            checkStringLengths(dex);
            for (String type : dex.getTypeSection()) {
                if (!TYPE.matcher(type).matches()) {
                    throw createMalformedError("'" + type + "' is not a type");
                }
            }
            return dex;
        });
    }

    /** dexlib2 reads lazily and does not validate, so an invalid length or index can cause any exception. */
    <T> T read(String part, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (DexInputException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            throw createMalformedError("cannot read " + part);
        }
    }

    DexInputException createMalformedError(String reason) {
        return DexInputException.ofMalformedFile(origin, reason);
    }

    private String readVersion(int headerOffset) {
        int length = Math.min(bytes.length - headerOffset, MAGIC_SIZE);
        String magic = new String(bytes, headerOffset, length, StandardCharsets.ISO_8859_1);
        if (!magic.startsWith("dex\n")) {
            throw createMalformedError(
                    headerOffset == 0 ? "it does not start with 'dex'" : "no header is at offset " + headerOffset);
        }
        return magic.substring("dex\n".length());
    }

    /** Returns the size of the logical file whose header is at {@code offset}. */
    private int checkHeader(int offset) {
        String version = readVersion(offset);
        boolean isContainer = version.equals(CONTAINER_VERSION);
        int headerSize = isContainer ? CONTAINER_HEADER_SIZE : HeaderItem.ITEM_SIZE;
        if (bytes.length - offset < headerSize) {
            throw createMalformedError("it ends within its header");
        }
        if (!VERSIONS.contains(version)) {
            throw createMalformedError(
                    "its version is " + version.replaceAll("\\D", "?") + ", and twinvm reads 035 to 041");
        }
        ByteBuffer header = getHeader();
        if (header.getInt(offset + HeaderItem.ENDIAN_TAG_OFFSET) != HeaderItem.LITTLE_ENDIAN_TAG) {
            throw createMalformedError("it is not little-endian");
        }
        int size = header.getInt(offset + HeaderItem.FILE_SIZE_OFFSET);
        long declared = Integer.toUnsignedLong(isContainer ? header.getInt(offset + CONTAINER_SIZE_OFFSET) : size);
        if (declared != bytes.length) {
            throw createMalformedError("it has " + bytes.length + " bytes, but its header says " + declared);
        }
        if (size < headerSize || size > bytes.length - offset) {
            throw createMalformedError(
                    "the file at offset " + offset + " of its container has the invalid size " + size);
        }
        Adler32 checksum = new Adler32();
        checksum.update(bytes, offset + HeaderItem.SIGNATURE_OFFSET, size - HeaderItem.SIGNATURE_OFFSET);
        if ((int) checksum.getValue() != header.getInt(offset + HeaderItem.CHECKSUM_OFFSET)) {
            throw createMalformedError("its checksum is wrong");
        }
        return size;
    }

    /** dexlib2 would allocate whatever length a string claims. */
    private void checkStringLengths(DexBackedDexFile dex) {
        for (int index = 0; index < dex.getStringSection().size(); index++) {
            int offset = dex.getBuffer().readSmallUint(dex.getStringSection().getOffset(index));
            if (dex.getDataBuffer().readerAt(offset).readSmallUleb128() > bytes.length - offset) {
                throw createMalformedError("a string is longer than the file");
            }
        }
    }
}
