package twinvm.guest.system;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.System}. The boot opens the three streams; the properties are created on first use. */
public final class SystemSubstitution {
    /** HotSpot's size, which decides how much a program may write with {@code write(int)} before it appears. */
    private static final int STREAM_BUFFER_BYTES = 128;

    @Alias
    static InputStream in;

    @Alias
    static PrintStream out;

    @Alias
    static PrintStream err;

    @Alias
    private static @Nullable Properties props;

    @Alias
    private static @Nullable String lineSeparator;

    @Alias
    private static @Nullable InputStream initialIn;

    @Alias
    private static @Nullable PrintStream initialErr;

    private SystemSubstitution() {}

    public static void initializeStreams() {
        setJavaLangAccess();
        lineSeparator = VmSubstitution.getSavedProperty("line.separator");
        in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
        out = openPrintStream(FileDescriptor.out, "stdout.encoding");
        err = openPrintStream(FileDescriptor.err, "stderr.encoding");
        initialIn = in;
        initialErr = err;
    }

    private static PrintStream openPrintStream(FileDescriptor descriptor, String encodingKey) {
        String encoding = VmSubstitution.getSavedProperty(encodingKey);
        return new PrintStream(
                new BufferedOutputStream(new FileOutputStream(descriptor), STREAM_BUFFER_BYTES),
                true,
                encoding == null ? Charset.defaultCharset() : CharsetSubstitution.findOrUtf8(encoding));
    }

    @Alias
    private static native void setJavaLangAccess();

    @Substitute
    static @Nullable String getProperty(String key) {
        return props != null || key == null || key.isEmpty()
                ? getPropertyFromTable(key)
                : VmSubstitution.getPublicProperty(key);
    }

    @Substitute
    static String getProperty(String key, String fallback) {
        String value = getProperty(key);
        return value == null ? fallback : value;
    }

    @Original("getProperty")
    private static native @Nullable String getPropertyFromTable(String key);

    @InterceptReads("props")
    private static Properties getPropertiesOnDemand() {
        if (props == null) {
            Properties created = createProperties(SystemPropsSubstitution.initProperties());
            synchronized (SystemPropsSubstitution.class) {
                props = props == null ? created : props;
            }
        }
        return props;
    }

    /** The properties that the VM started with, for the classes that {@code CallRedirects} lists. */
    static Properties getInitialProperties() {
        return new InitialProperties();
    }

    @Alias
    private static native Properties createProperties(Map<String, String> initial);

    @Substitute
    static void setIn0(InputStream stream) {
        in = stream;
    }

    @Substitute
    static void setOut0(PrintStream stream) {
        out = stream;
    }

    @Substitute
    static void setErr0(PrintStream stream) {
        err = stream;
    }
}
