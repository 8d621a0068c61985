package twinvm.workbench.run;

import java.io.InputStream;
import java.io.OutputStream;

/**
 * A guest's standard streams.
 *
 * @param log for what the VM itself prints, such as {@code -Xlog:gc}; it is no part of the guest's output
 */
public record GuestStreams(InputStream in, OutputStream out, OutputStream err, OutputStream log) {

    /** No input, and all output discarded. */
    public static GuestStreams ofNull() {
        return ofLog(OutputStream.nullOutputStream());
    }

    /** No input, and only the VM's logs kept. */
    public static GuestStreams ofLog(OutputStream log) {
        OutputStream nullStream = OutputStream.nullOutputStream();
        return new GuestStreams(InputStream.nullInputStream(), nullStream, nullStream, log);
    }
}
