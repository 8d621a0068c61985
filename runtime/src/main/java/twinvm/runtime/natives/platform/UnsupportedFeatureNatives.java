package twinvm.runtime.natives.platform;

import static twinvm.runtime.natives.platform.ConstantNatives.bindIfNamed;

import java.io.IOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.trap.GuestFault;

/**
 * The entry points of unsupported features: networking, processes, foreign calls and windows. Each throws an exception
 * that its specification permits, with a message that names the feature. Code that needs no operating system, such as
 * parsing an address or a {@code java.awt.Rectangle}, works.
 */
final class UnsupportedFeatureNatives {
    private static final String NO_NETWORK = "twinvm does not support sockets and networking";
    private static final String NO_FOREIGN_CALLS = "twinvm does not support foreign function calls";
    private static final String NO_WINDOWS = "twinvm does not support the windows of AWT and Swing";

    private UnsupportedFeatureNatives() {}

    static @Nullable NativeMethod bind(GuestMethod method) {
        String name = method.getName();
        return switch (method.getOwner().getName()) {
            case "java/lang/ProcessBuilder" ->
                method.getSignature().startsWith("start([")
                        ? reject(IOException.class, "twinvm does not support starting processes")
                        : null;
            case "java/lang/ProcessImpl" -> bindIfNamed(method, "init", NativeMethod.NO_OP);
            case "java/lang/ProcessHandleImpl" -> bindOwnProcess(name);
            // Each attribute of a process is optional, and stays absent.
            case "java/lang/ProcessHandleImpl$Info" -> bindIfNamed(method, "info0", NativeMethod.NO_OP);
            case "java/net/SocketImpl" -> bindIfNamed(method, "createPlatformSocketImpl", rejectSockets());
            case "java/nio/channels/spi/SelectorProvider", "java/nio/channels/spi/AsynchronousChannelProvider" ->
                bindIfNamed(method, "provider", rejectSockets());
            case "sun/nio/ch/DefaultSelectorProvider" -> name.equals("<clinit>") ? NativeMethod.NO_OP : rejectSockets();
            case "java/net/InetAddress",
                    "java/net/Inet4Address",
                    "java/net/Inet6Address",
                    "java/net/Inet4AddressImpl",
                    "java/net/NetworkInterface",
                    "sun/net/spi/DefaultProxySelector" ->
                method.hasAnyFlag(Opcodes.ACC_NATIVE) ? bindNetwork(name) : null;
            case "java/lang/foreign/Linker" ->
                bindIfNamed(method, "nativeLinker", reject(UnsupportedOperationException.class, NO_FOREIGN_CALLS));
            case "java/awt/GraphicsEnvironment" ->
                bindIfNamed(method, "getHeadlessMessage", call -> call.newString(NO_WINDOWS));
            default -> null;
        };
    }

    private static @Nullable NativeMethod bindOwnProcess(String name) {
        return switch (name) {
            case "getCurrentPid0" -> call -> ProcessHandle.current().pid();
            // Zero is an unknown start time, and -1 means that there is no such process.
            case "isAlive0" ->
                call -> call.getLong(0) == ProcessHandle.current().pid() ? 0 : -1;
            default -> null;
        };
    }

    /** Simulates a host that has only a loopback address. */
    private static NativeMethod bindNetwork(String name) {
        return switch (name) {
            case "init", "isIPv6Supported" -> NativeMethod.NO_OP;
            case "isIPv4Available" -> NativeMethod.ofConstant(1);
            case "getLocalHostName" -> call -> call.newString("localhost");
            case "lookupAllHostAddr", "getHostByAddr" -> reject(UnknownHostException.class, NO_NETWORK);
            default -> reject(SocketException.class, NO_NETWORK);
        };
    }

    private static NativeMethod rejectSockets() {
        return reject(UnsupportedOperationException.class, NO_NETWORK);
    }

    private static NativeMethod reject(Class<? extends Exception> type, String message) {
        return call -> {
            throw new GuestFault(type, message);
        };
    }
}
