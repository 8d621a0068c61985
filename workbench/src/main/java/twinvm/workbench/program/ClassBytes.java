package twinvm.workbench.program;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.trap.GuestFault;
import twinvm.workbench.InputException;

/**
 * The bytes of a class and where they came from.
 *
 * @param origin the file, as messages name it: {@code out/A.class} or {@code app.jar!/A.class}
 */
public record ClassBytes(String origin, byte[] bytes) implements Serializable {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int MAJOR_VERSION_OFFSET = 6;
    private static final int MIN_MAJOR_VERSION = 45;
    private static final int RELEASE_TO_MAJOR_VERSION_OFFSET = 44;

    /** Parses the class except for its code. Throws an {@link InputException} if it is malformed or too new. */
    public ClassFile parseDefinition() {
        checkHeader();
        try {
            return new ClassFile(bytes, origin);
        } catch (GuestFault malformed) {
            throw newMalformedException(String.valueOf(malformed.getMessage()).replace(" in class file " + origin, ""));
        }
    }

    /** Reads the whole class. */
    public ClassNode parseClass() {
        parseDefinition();
        ClassNode node = new ClassNode();
        return runParser(() -> {
            new ClassReader(bytes).accept(node, ClassReader.SKIP_FRAMES);
            return node;
        });
    }

    /** ASM does not validate its input: an invalid length or index can cause any of these throwables. */
    private <T> T runParser(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | AssertionError e) {
            throw newMalformedException("it is truncated or corrupt");
        }
    }

    private void checkHeader() {
        ByteBuffer header = ByteBuffer.wrap(bytes);
        if (bytes.length < MAJOR_VERSION_OFFSET + Short.BYTES || header.getInt(0) != MAGIC) {
            throw newMalformedException("it does not start with 0xCAFEBABE and a version");
        }
        int major = header.getChar(MAJOR_VERSION_OFFSET);
        if (major < MIN_MAJOR_VERSION) {
            throw newMalformedException("its version, " + major + ", does not exist");
        }
        int release = major - RELEASE_TO_MAJOR_VERSION_OFFSET;
        int host = Runtime.version().feature();
        if (release > host) {
            InputException tooNew = new InputException("""
                    %s was compiled for Java %d, but twinvm is running on Java %d.
                    Set JAVA_HOME to a JDK %2$d or later, or recompile with: javac --release %3$d <source files>""".formatted(origin, release, host));
            tooNew.initCause(new UnsupportedClassVersionError());
            throw tooNew;
        }
    }

    private InputException newMalformedException(String reason) {
        return new InputException(origin + " is not a valid class file (ClassFormatError): " + reason);
    }
}
