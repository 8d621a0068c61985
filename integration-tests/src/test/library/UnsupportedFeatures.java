import java.awt.Frame;
import java.awt.Rectangle;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.channels.Selector;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;

/** Calls unsupported features, and related ones that need no operating system. */
public class UnsupportedFeatures {
    static native int inC();

    @SuppressWarnings("removal")
    public static void main(String[] args) {
        attempt(UnsupportedFeatures::inC);
        attempt(Executors.callable(() -> System.loadLibrary("absent")));
        attempt(Socket::new);
        attempt(Selector::open);
        attempt(new ProcessBuilder("absent")::start);
        attempt(ProcessHandle.current()::parent);
        attempt(com.sun.security.auth.module.UnixSystem::new);
        attempt(Frame::new);
        attempt(Executors.callable(() -> System.setSecurityManager(new SecurityManager())));
        attempt(() -> InetAddress.getByAddress(new byte[] {10, 1, 2, 3}));
        attempt(() -> new Rectangle(0, 0, 5, 5).intersection(new Rectangle(3, 3, 5, 5)));
    }

    static void attempt(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception | LinkageError e) {
            System.out.println(e);
        }
    }
}
