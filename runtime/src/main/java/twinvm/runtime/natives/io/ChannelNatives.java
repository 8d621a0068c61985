package twinvm.runtime.natives.io;

import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.HostOperation;
import twinvm.runtime.hostio.HostRequest;
import twinvm.runtime.hostio.MappedRegion;
import twinvm.runtime.hostio.ScratchBytes;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.objects.PackedBytes;
import twinvm.runtime.offheap.OffHeapMemory;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.trap.GuestFault;

/**
 * The system calls under the JDK's own {@code FileChannelImpl}, which supplies the rest of the channel contract.
 *
 * <p>They replace the instance methods of {@code FileDispatcher}, which are the same on every platform. Slot 1 holds
 * the {@code FileDescriptor}.
 */
final class ChannelNatives {
    // From IOStatus.
    private static final int END_OF_FILE = -1;
    private static final int INTERRUPTED = -3;

    // From FileDispatcher.
    private static final int NO_LOCK = -1;
    private static final int LOCKED = 0;
    private static final int LOCK_INTERRUPTED = 2;

    private static final int PAGE_BYTES = 4096;
    private static final int MAX_VECTOR_LENGTH = 1024;
    private static final long LOCK_RETRY_NANOS = 50_000_000;

    /** The maximum size of one request, which bounds the host copy of a large buffer. */
    private static final int CHUNK_BYTES = 1 << 20;

    private final HostCallMarshaller marshaller;
    private final HostEnvironment hostEnvironment;
    private final Scheduler scheduler;
    private final OffHeapMemory offHeapMemory;
    private final ScratchBytes content = new ScratchBytes();

    ChannelNatives(
            HostCallMarshaller marshaller,
            HostEnvironment hostEnvironment,
            Scheduler scheduler,
            OffHeapMemory offHeapMemory) {
        this.marshaller = marshaller;
        this.hostEnvironment = hostEnvironment;
        this.scheduler = scheduler;
        this.offHeapMemory = offHeapMemory;
    }

    @Nullable
    NativeMethod bindDispatcher(String name) {
        return switch (name) {
            case "read" -> call -> read(call, IoVector.ofBuffer(offHeapMemory, call), HostRequest.CURRENT_POSITION);
            case "pread" -> call -> read(call, IoVector.ofBuffer(offHeapMemory, call), call.getLong(5));
            case "readv" -> call -> read(call, IoVector.ofArray(offHeapMemory, call), HostRequest.CURRENT_POSITION);
            case "write" -> call -> write(call, IoVector.ofBuffer(offHeapMemory, call), HostRequest.CURRENT_POSITION);
            case "pwrite" -> call -> write(call, IoVector.ofBuffer(offHeapMemory, call), call.getLong(5));
            case "writev" -> call -> write(call, IoVector.ofArray(offHeapMemory, call), HostRequest.CURRENT_POSITION);
            case "seek" -> this::seek;
            case "force" -> call -> execute(call, HostOperation.FORCE);
            case "size" -> call -> execute(call, HostOperation.GET_SIZE);
            case "available" -> call -> execute(call, HostOperation.GET_AVAILABLE);
            case "isOther" -> call -> execute(call, HostOperation.IS_OTHER);
            case "truncate" -> call -> execute(call, HostOperation.RESIZE, call.getLong(2));
            case "lock" -> this::lock;
            case "release" -> call -> execute(call, HostOperation.UNLOCK, call.getLong(2));
            case "map" -> this::map;
            case "unmap" -> ofVoid(call -> offHeapMemory.unmap(call.getLong(1)));
            case "allocationGranularity" -> NativeMethod.ofConstant(PAGE_BYTES);
            case "transferTo" ->
                call -> marshaller.executeForLong(
                        call,
                        HostOperation.TRANSFER_TO,
                        getDescriptor(call, 6),
                        getDescriptor(call, 1),
                        call.getLong(2),
                        call.getLong(4));
            case "transferFrom" ->
                call -> marshaller.executeForLong(
                        call,
                        HostOperation.TRANSFER_FROM,
                        getDescriptor(call, 2),
                        getDescriptor(call, 1),
                        call.getLong(3),
                        call.getLong(5));
            case "<clinit>" -> NativeMethod.NO_OP;
            case "close" -> ofVoid(this::close);
            default -> null;
        };
    }

    /** The natives of {@code FileKey}, {@code IOUtil}, {@code NativeThread} and {@code MappedMemoryUtils}. */
    @Nullable
    NativeMethod bindSupport(GuestMethod method) {
        return switch (method.getName()) {
            case "init" -> method.getArgumentSlotCount() == 0 ? NativeMethod.NO_OP : ofVoid(this::initializeFileKey);
            case "current0" -> call -> call.thread().getId();
            case "signal0" -> ofVoid(call -> scheduler.interruptInput(call.getLong(0)));
            case "isLoaded0" -> NativeMethod.ofConstant(1);
            case "force0" -> ofVoid(this::forceMapping);
            case "iovMax" -> NativeMethod.ofConstant(MAX_VECTOR_LENGTH);
            case "writevMax" -> NativeMethod.ofConstant(Integer.MAX_VALUE);
            case "load0", "unload0", "supportPendingSignals0" -> NativeMethod.NO_OP;
            default -> null;
        };
    }

    private static long getDescriptor(NativeCall call, int slot) {
        long descriptor = call.getObjects().getInt(call.getReference(slot), "fd");
        if (descriptor < 0) {
            throw new GuestFault(IOException.class, "Bad file descriptor");
        }
        return descriptor;
    }

    private long execute(NativeCall call, HostOperation operation) {
        return marshaller.executeForLong(call, operation, getDescriptor(call, 1));
    }

    private long execute(NativeCall call, HostOperation operation, long argument) {
        return marshaller.executeForLong(call, operation, getDescriptor(call, 1), argument);
    }

    private void close(NativeCall call) {
        execute(call, HostOperation.CLOSE);
        call.getObjects().setInt(call.getReference(1), "fd", -1);
    }

    private long seek(NativeCall call) {
        long offset = call.getLong(2);
        if (offset < 0) {
            return execute(call, HostOperation.GET_POSITION);
        }
        execute(call, HostOperation.SEEK, offset);
        return offset;
    }

    /** Continues until the buffers are full or the file has no more bytes ready, as one system call would. */
    private long read(NativeCall call, IoVector buffers, long position) {
        if (call.thread().takeInputInterrupt()) {
            return INTERRUPTED;
        }
        long total = 0;
        for (int count = CHUNK_BYTES; count == CHUNK_BYTES && total < buffers.getLength(); total += count) {
            long limit = Math.min(buffers.getLength() - total, CHUNK_BYTES);
            Object result = marshaller.execute(
                    call, HostOperation.READ, getDescriptor(call, 1), limit, advance(position, total));
            if (!(result instanceof byte[] bytes)) {
                return total == 0 ? END_OF_FILE : total;
            }
            buffers.scatter(bytes);
            count = bytes.length;
        }
        return total;
    }

    private long write(NativeCall call, IoVector buffers, long position) {
        for (long total = 0; total < buffers.getLength(); total += CHUNK_BYTES) {
            byte[] bytes = content.getArray((int) Math.min(buffers.getLength() - total, CHUNK_BYTES));
            buffers.gather(bytes);
            marshaller.execute(call, HostOperation.WRITE, getDescriptor(call, 1), bytes, advance(position, total));
        }
        return buffers.getLength();
    }

    private static long advance(long position, long byteCount) {
        return position == HostRequest.CURRENT_POSITION ? position : position + byteCount;
    }

    /** A blocking request polls, so that other threads keep running. The channel retries while it is open. */
    private long lock(NativeCall call) {
        if (call.thread().takeHasWaited()) {
            return LOCK_INTERRUPTED;
        }
        long descriptor = getDescriptor(call, 1);
        long shared = call.getInt(7);
        if (marshaller.executeForLong(call, HostOperation.LOCK, descriptor, call.getLong(3), call.getLong(5), shared)
                != 0) {
            return LOCKED;
        }
        if (call.getBoolean(2)) {
            throw scheduler.delay(call.thread(), LOCK_RETRY_NANOS);
        }
        return NO_LOCK;
    }

    private long map(NativeCall call) {
        long size = call.getLong(5);
        if (size > OffHeapMemory.MAX_MAPPING_BYTES) {
            throw new GuestFault(IOException.class, "Map failed");
        }
        long protection = call.getInt(2);
        long id = marshaller.executeForLong(
                call, HostOperation.MAP, getDescriptor(call, 1), protection, call.getLong(3), size);
        return offHeapMemory.map(hostEnvironment.getMapping(id, size));
    }

    private void forceMapping(NativeCall call) {
        long address = call.getLong(1);
        long length = call.getLong(3);
        if (length > 0) {
            MappedRegion region = Objects.requireNonNull(offHeapMemory.findMapping(address, length));
            try {
                region.force(OffHeapMemory.getPosition(address), length);
            } catch (UncheckedIOException e) {
                throw new GuestFault(IOException.class, e.getMessage());
            }
        }
    }

    /** Fills the first component of a {@code FileKey} with a number that identifies the open file. */
    private void initializeFileKey(NativeCall call) {
        long key = marshaller.executeForLong(call, HostOperation.GET_FILE_KEY, getDescriptor(call, 0));
        PackedBytes.put(call.getMemory(), PackedBytes.getElementsPosition(call.getReference(1)), Long.BYTES, key);
    }
}
