package twinvm.runtime.natives.io;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.offheap.OffHeapMemory;
import twinvm.runtime.threads.Scheduler;

/** Binds the natives for files, standard streams and entropy. */
public final class IoNatives implements NativeBinder {
    private static final int MAX_NAME_LENGTH = 255;

    private final HostCallMarshaller marshaller;
    private final ChannelNatives channelNatives;

    public IoNatives(HostEnvironment hostEnvironment, Scheduler scheduler, OffHeapMemory offHeapMemory) {
        this.marshaller = new HostCallMarshaller(hostEnvironment, scheduler);
        this.channelNatives = new ChannelNatives(marshaller, hostEnvironment, scheduler, offHeapMemory);
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        String owner = method.getOwner().getName();
        String name = method.getName();
        return switch (owner) {
            case "sun/nio/ch/FileDispatcherImpl", "sun/nio/ch/UnixFileDispatcherImpl", "sun/nio/ch/UnixDispatcher" ->
                channelNatives.bindDispatcher(name);
            case "java/io/UnixFileSystem", "java/io/WinNTFileSystem" -> bindFileSystem(method);
            // An unreachable descriptor stays open until the run ends, so that closing never depends on a collection.
            case "java/io/FileCleanable" -> NativeMethod.NO_OP;
            default -> method.hasAnyFlag(Opcodes.ACC_NATIVE) ? bindNative(method, owner) : null;
        };
    }

    /** Binds a method that has no bytecode. */
    private @Nullable NativeMethod bindNative(GuestMethod method, String owner) {
        String name = method.getName();
        return switch (owner) {
            case "twinvm/guest/io/HostCalls" -> marshaller.createNative(method, name);
            case "twinvm/guest/io/HostPath" -> PathNatives.bind(name);
            case "sun/nio/ch/FileKey", "sun/nio/ch/IOUtil", "sun/nio/ch/NativeThread", "java/nio/MappedMemoryUtils" ->
                channelNatives.bindSupport(method);
            case "java/io/Console",
                    "jdk/internal/io/JdkConsoleImpl",
                    "java/io/FileDescriptor",
                    "java/io/FileInputStream",
                    "java/io/FileOutputStream",
                    "java/io/RandomAccessFile" -> new StreamNatives(marshaller, owner).bind(name);
            default -> null;
        };
    }

    /** The JDK's file system classes keep their path syntax. Only the methods that access a disk are replaced. */
    private @Nullable NativeMethod bindFileSystem(GuestMethod method) {
        String name = method.getName();
        return switch (name) {
            case "canonicalize",
                    "getBooleanAttributes",
                    "checkAccess",
                    "getLastModifiedTime",
                    "getLength",
                    "getSpace",
                    "list",
                    "createFileExclusively",
                    "createDirectory",
                    "delete",
                    "rename",
                    "setPermission",
                    "setLastModifiedTime",
                    "setReadOnly" -> marshaller.createNative(method, name);
            case "getBooleanAttributes0", "listRoots0" ->
                marshaller.createNative(method, name.substring(0, name.length() - 1));
            case "getNameMax" -> NativeMethod.ofConstant(MAX_NAME_LENGTH);
            case "getDriveDirectory" -> NativeMethod.NO_OP;
            default -> null;
        };
    }
}
