package twinvm.runtime.natives.io;

import java.io.IOException;
import java.io.SyncFailedException;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.HostOperation;
import twinvm.runtime.hostio.HostRequest;
import twinvm.runtime.hostio.ScratchBytes;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.objects.PackedBytes;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.trap.GuestFault;

/** The natives of {@code FileInputStream}, {@code FileOutputStream}, {@code RandomAccessFile}, descriptors and {@code Console}. */
final class StreamNatives {
    private static final String FILE_DESCRIPTOR = "java/io/FileDescriptor";
    private static final int CLOSED = -1;
    private static final long END_OF_FILE = -1;

    // The bits of RandomAccessFile's mode.
    private static final int READ_ONLY = 1;
    private static final int SYNC = 4;
    private static final int DATA_SYNC = 8;

    /** {@code Console}'s bits for standard input, output and error. */
    private static final int ALL_ON_TERMINAL = 0b111;

    private final HostCallMarshaller marshaller;
    private final String owner;

    /** The offset of the owner's {@code FileDescriptor}, and of the number in that; 0 until the first use. */
    private int descriptorOffset;

    private int numberOffset;
    private final ScratchBytes content = new ScratchBytes();

    /** {@code owner} is the internal name of the class that declares the natives. */
    StreamNatives(HostCallMarshaller marshaller, String owner) {
        this.marshaller = marshaller;
        this.owner = owner;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "open0" -> this::open;
            case "close0" -> this::close;
            case "read0" -> call -> read(call, 1) instanceof byte[] bytes ? bytes[0] & 0xFF : END_OF_FILE;
            case "readBytes", "readBytes0" -> this::readBytes;
            case "write", "write0" -> call -> write(call, new byte[] {(byte) call.getInt(1)});
            case "writeBytes", "writeBytes0" -> this::writeBytes;
            case "available0" -> call -> execute(call, HostOperation.GET_AVAILABLE);
            case "length0" -> call -> execute(call, HostOperation.GET_SIZE);
            case "position0", "getFilePointer" -> call -> execute(call, HostOperation.GET_POSITION);
            case "seek0" -> call -> execute(call, HostOperation.SEEK, call.getLong(1));
            case "skip0" -> call -> skip(call, call.getLong(1));
            case "setLength0" -> call -> execute(call, HostOperation.RESIZE, call.getLong(1));
            case "isRegularFile0" -> call -> 1 - execute(call, HostOperation.IS_OTHER);
            case "sync0" -> this::sync;
            case "getHandle" -> NativeMethod.ofConstant(CLOSED);
            case "getAppend" -> NativeMethod.NO_OP;
            case "ttyStatus" -> call -> marshaller.executeForLong(call, HostOperation.IS_TERMINAL) * ALL_ON_TERMINAL;
            case "echo" ->
                _ -> {
                    throw new GuestFault(IOException.class, "twinvm does not support disabling console echo");
                };
            default -> null;
        };
    }

    private long execute(NativeCall call, HostOperation operation) {
        return marshaller.executeForLong(call, operation, getDescriptor(call));
    }

    private long execute(NativeCall call, HostOperation operation, long argument) {
        return marshaller.executeForLong(call, operation, getDescriptor(call), argument);
    }

    private long open(NativeCall call) {
        String path = call.getString(1);
        boolean isOutput = owner.equals("java/io/FileOutputStream");
        long descriptor;
        if (isOutput) {
            descriptor = marshaller.executeForLong(call, HostOperation.OPEN_OUTPUT, path, (long) call.getInt(2));
            call.getObjects().setInt(getDescriptorObject(call), "append", call.getInt(2));
        } else if (owner.equals("java/io/FileInputStream") || (call.getInt(2) & READ_ONLY) != 0) {
            descriptor = marshaller.executeForLong(call, HostOperation.OPEN_INPUT, path);
        } else {
            descriptor = marshaller.executeForLong(
                    call, HostOperation.OPEN_RANDOM_ACCESS, path, toWriteMode(call.getInt(2)));
        }
        call.getObjects().setInt(getDescriptorObject(call), "fd", (int) descriptor);
        return 0;
    }

    private static String toWriteMode(int modeBits) {
        return (modeBits & SYNC) != 0 ? "rws" : (modeBits & DATA_SYNC) != 0 ? "rwd" : "rw";
    }

    private long sync(NativeCall call) {
        if (call.getObjects().getInt(call.getReference(0), "fd") == CLOSED) {
            throw new GuestFault(SyncFailedException.class, "sync failed");
        }
        return execute(call, HostOperation.FORCE);
    }

    private long close(NativeCall call) {
        long descriptor = call.getObjects().getInt(call.getReference(0), "fd");
        if (descriptor != CLOSED) {
            marshaller.executeForLong(call, HostOperation.CLOSE, descriptor);
            call.getObjects().setInt(call.getReference(0), "fd", CLOSED);
        }
        return 0;
    }

    private @Nullable Object read(NativeCall call, long limit) {
        return marshaller.execute(call, HostOperation.READ, getDescriptor(call), limit, HostRequest.CURRENT_POSITION);
    }

    private long readBytes(NativeCall call) {
        int array = getCheckedArray(call);
        if (call.getInt(3) == 0) {
            return 0;
        }
        if (!(read(call, call.getInt(3)) instanceof byte[] bytes)) {
            return END_OF_FILE;
        }
        PackedBytes.write(call.getMemory(), array, call.getInt(2), bytes, 0, bytes.length);
        return bytes.length;
    }

    private long writeBytes(NativeCall call) {
        long position = PackedBytes.getElementsPosition(getCheckedArray(call)) + call.getInt(2);
        byte[] bytes = content.getArray(call.getInt(3));
        PackedBytes.readAt(call.getMemory(), position, bytes, 0, bytes.length);
        return write(call, bytes);
    }

    private long write(NativeCall call, byte[] bytes) {
        return bytes.length == 0
                ? 0
                : marshaller.executeForLong(
                        call, HostOperation.WRITE, getDescriptor(call), bytes, HostRequest.CURRENT_POSITION);
    }

    private long skip(NativeCall call, long count) {
        long descriptor = getDescriptor(call);
        if (descriptor == HostEnvironment.STANDARD_INPUT) {
            return count > 0 && read(call, Math.min(count, Integer.MAX_VALUE)) instanceof byte[] bytes
                    ? bytes.length
                    : 0;
        }
        execute(call, HostOperation.SEEK, execute(call, HostOperation.GET_POSITION) + count);
        return count;
    }

    /** Returns the array in slot 1, after checking the offset in slot 2 and the length in slot 3 against it. */
    private static int getCheckedArray(NativeCall call) {
        int offset = call.getInt(2);
        int length = call.getInt(3);
        if (offset < 0 || length < 0 || length > ArrayOps.getLength(call.getMemory(), call.getReference(1)) - offset) {
            throw new GuestFault(IndexOutOfBoundsException.class, null);
        }
        return call.getReference(1);
    }

    private int getDescriptorObject(NativeCall call) {
        int receiver = call.getReference(0);
        if (numberOffset == 0) {
            descriptorOffset = call.getMethodArea().loadLibraryClass(owner).getFieldOffset("fd");
            numberOffset =
                    call.getMethodArea().loadLibraryClass(FILE_DESCRIPTOR).getFieldOffset("fd");
        }
        return owner.equals(FILE_DESCRIPTOR) ? receiver : call.getMemory()[receiver + descriptorOffset];
    }

    private long getDescriptor(NativeCall call) {
        int descriptorObject = getDescriptorObject(call);
        int descriptor = FieldOps.get(call.getMemory(), descriptorObject, numberOffset);
        if (descriptor == CLOSED) {
            throw new GuestFault(IOException.class, "Stream Closed");
        }
        return descriptor;
    }
}
