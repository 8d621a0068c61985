package twinvm.runtime.linking;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.ValueKind;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.FieldOps;

/** Prepares classes (JVMS §5.4.2): allocates the object that holds a class's static fields. */
public final class StaticFields {
    private final GuestObjects objects;
    private final Linker linker;

    StaticFields(GuestObjects objects, Linker linker) {
        this.objects = objects;
        this.linker = linker;
    }

    /** The object that holds the static fields of {@code type}. A method handle can need it before initialization. */
    public int getOrCreateStatics(GuestClass type) {
        if (type.getStatics().ref == 0) {
            createStatics(type);
        }
        return type.getStatics().ref;
    }

    /** Allocates the static fields and gives the constants their values (JVMS §4.7.2). */
    private void createStatics(GuestClass type) {
        Heap heap = objects.getHeap();
        int statics = 0;
        for (GuestField field : type.getLayout().getFields()) {
            if (!field.hasAnyFlag(Opcodes.ACC_STATIC)) {
                continue;
            }
            statics = statics != 0 ? statics : heap.allocate(type.getLayout().getStaticsShape());
            int address = statics + field.offset();
            Object value = field.node().value;
            if (value instanceof String text && field.getDescriptor().equals("Ljava/lang/String;")) {
                heap.storeReference(
                        heap.getMemory(), address, objects.getStrings().intern(text));
            } else if (value instanceof Type literal && field.getDescriptor().equals("Ljava/lang/Class;")) { // dex only
                int mirror = objects.getMirrors().getMirror(linker.loadType(type, literal));
                heap.storeReference(heap.getMemory(), address, mirror);
            } else if (value instanceof Number number && field.getKind() == ValueKind.WIDE) {
                FieldOps.writeWide(heap.getMemory(), address, ClassInitializer.toRawBits(number));
            } else if (value instanceof Number number && field.getKind() == ValueKind.NARROW) {
                heap.getMemory()[address] =
                        narrowConstant((int) ClassInitializer.toRawBits(number), field.getDescriptor());
            }
        }
        type.getStatics().ref = statics;
    }

    /** A {@code ConstantValue} attribute holds a whole int, even for a smaller field. */
    private static int narrowConstant(int value, String descriptor) {
        return switch (descriptor) {
            case "Z" -> value & 1;
            case "B" -> (byte) value;
            case "C" -> (char) value;
            case "S" -> (short) value;
            default -> value;
        };
    }
}
