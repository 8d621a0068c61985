package twinvm.runtime.natives.unsafe;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;
import static twinvm.runtime.natives.NativeMethod.ofVoid;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.offheap.OffHeapMemory;
import twinvm.runtime.threads.GuestThrow;
import twinvm.runtime.trap.GuestFault;

/** The natives of {@code jdk.internal.misc.Unsafe}, except parking. */
public final class UnsafeNatives implements NativeBinder {
    private static final String LOCATION_PARAMETERS = "(Ljava/lang/Object;J";

    private final OffHeapMemory offHeapMemory;
    private final UnsafeAccess access;
    private final BulkTransfers transfers;

    public UnsafeNatives(OffHeapMemory offHeapMemory) {
        this.offHeapMemory = offHeapMemory;
        this.access = new UnsafeAccess(offHeapMemory);
        this.transfers = new BulkTransfers(access);
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        if (!method.getOwner().getName().equals("jdk/internal/misc/Unsafe")) {
            return null;
        }
        if (method.getDescriptor().startsWith(LOCATION_PARAMETERS)) {
            // A trailing boolean parameter selects the byte order, which the library's bytecode implements.
            boolean hasByteOrder = method.getName().endsWith("Unaligned")
                    && method.getDescriptor().contains("Z)");
            return hasByteOrder ? null : bindAccess(method.getName());
        }
        return switch (method.getName()) {
            case "loadFence", "storeFence", "fullFence" -> NativeMethod.NO_OP;
            case "arrayBaseOffset0" -> NativeMethod.ofConstant(UnsafeAccess.ARRAY_BASE);
            case "arrayIndexScale0" ->
                call -> 1L << call.getClassArgument(1).getLayout().getShape().getLog2ElementBytes();
            case "objectFieldOffset1" ->
                call -> getField(call.getClassArgument(1), call.getString(2)).getUnsafeOffset();
            case "objectFieldOffset0", "staticFieldOffset0" ->
                call -> getReflectedField(call).getUnsafeOffset();
            case "staticFieldBase0" ->
                call -> requireInitialized(call, getReflectedField(call).owner())
                        .getStatics()
                        .ref;
            case "shouldBeInitialized0" ->
                ofBoolean(call -> call.getClassArgument(1).getState() != GuestClass.State.INITIALIZED);
            case "ensureClassInitialized0" -> ofVoid(call -> requireInitialized(call, call.getClassArgument(1)));
            case "allocateInstance" -> UnsafeNatives::allocateInstance;
            case "throwException" ->
                call -> {
                    throw new GuestThrow(call.getReference(1));
                };
            case "allocateMemory0" -> call -> offHeapMemory.allocate(call.getLong(1));
            case "reallocateMemory0" -> call -> offHeapMemory.reallocate(call.getLong(1), call.getLong(3));
            case "freeMemory0" -> ofVoid(call -> offHeapMemory.free(call.getLong(1)));
            case "getLoadAverage0" -> NativeMethod.ofConstant(-1);
            default -> null;
        };
    }

    /** One host thread runs all guest threads, so a volatile access is a plain one. */
    private @Nullable NativeMethod bindAccess(String name) {
        return switch (name.replace("Volatile", "").replace("Unaligned", "")) {
            case "getBoolean" -> ofBoolean(call -> access.get(call, Byte.BYTES) != 0);
            case "getByte" -> call -> access.get(call, Byte.BYTES);
            case "getShort" -> call -> access.get(call, Short.BYTES);
            case "getChar" -> call -> (char) access.get(call, Character.BYTES);
            case "getInt", "getFloat" -> call -> access.get(call, Integer.BYTES);
            case "getLong", "getDouble" -> call -> access.get(call, Long.BYTES);
            case "getReference" -> UnsafeAccess::getReference;
            case "putBoolean", "putByte" -> call -> access.put(call, Byte.BYTES);
            case "putShort", "putChar" -> call -> access.put(call, Short.BYTES);
            case "putInt", "putFloat" -> call -> access.put(call, Integer.BYTES);
            case "putLong", "putDouble" -> call -> access.put(call, Long.BYTES);
            case "putReference" -> UnsafeAccess::putReference;
            case "compareAndSetInt" -> call -> access.compareAndSet(call, Integer.BYTES);
            case "compareAndSetLong" -> call -> access.compareAndSet(call, Long.BYTES);
            case "compareAndSetReference" -> UnsafeAccess::compareAndSetReference;
            // The library would build these two from the enclosing int, and leave a field's upper bits stale.
            case "compareAndExchangeByte" -> call -> access.compareAndExchange(call, Byte.BYTES);
            case "compareAndExchangeShort" -> call -> access.compareAndExchange(call, Short.BYTES);
            case "compareAndExchangeInt" -> call -> access.compareAndExchange(call, Integer.BYTES);
            case "compareAndExchangeLong" -> call -> access.compareAndExchange(call, Long.BYTES);
            case "compareAndExchangeReference" -> UnsafeAccess::compareAndExchangeReference;
            case "setMemory0" -> ofVoid(transfers::fill);
            case "copyMemory0" -> ofVoid(call -> transfers.copy(call, 1));
            case "copySwapMemory0" -> ofVoid(call -> transfers.copy(call, (int) call.getLong(9)));
            default -> null;
        };
    }

    private static GuestField getField(GuestClass type, String name) {
        GuestField field = type.findField(name);
        if (field == null) {
            throw new GuestFault(InternalError.class, name);
        }
        return field;
    }

    private static GuestField getReflectedField(NativeCall call) {
        int field = call.getReference(1);
        GuestClass owner = call.getMirrors().getMirroredClass(call.getObjects().getInt(field, "clazz"));
        return getField(owner, call.getStrings().read(call.getObjects().getInt(field, "name")));
    }

    private static GuestClass requireInitialized(NativeCall call, GuestClass type) {
        call.requireInitialized(type);
        return type;
    }

    private static long allocateInstance(NativeCall call) {
        GuestClass type = call.getClassArgument(1);
        if (type.hasAnyFlag(Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE)) {
            throw new GuestFault(InstantiationException.class, type.getJavaName());
        }
        if (type.getName().equals("java/lang/Class")) {
            throw new GuestFault(IllegalAccessException.class, type.getJavaName());
        }
        return call.getObjects().allocate(requireInitialized(call, type));
    }
}
