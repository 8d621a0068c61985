package twinvm.runtime.classes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.Shape;

/**
 * The offsets of a class's fields. Instance fields follow the superclass's, so an offset is valid in every subclass.
 * Static fields are in a separate heap object, whose class id is the class's plus one.
 */
public final class FieldLayout {
    private static final String REFERENCE = "java/lang/ref/Reference";

    private final List<GuestField> fields = new ArrayList<>();
    private final BitSet references;
    private final int wordCount;
    private final Shape shape;
    private final Shape staticsShape;

    FieldLayout(GuestClass type) {
        GuestClass superclass = type.getSuperclass();
        references = superclass == null
                ? new BitSet()
                : (BitSet) superclass.getLayout().references.clone();
        BitSet staticReferences = new BitSet();
        int nextOffset = superclass == null ? ObjectLayout.OBJECT_HEADER : superclass.getLayout().wordCount;
        int nextStaticOffset = ObjectLayout.OBJECT_HEADER;
        for (FieldNode node : type.getNode().fields) {
            boolean isStatic = (node.access & Opcodes.ACC_STATIC) != 0;
            GuestField field = new GuestField(type, node, isStatic ? nextStaticOffset : nextOffset);
            fields.add(field);
            (isStatic ? staticReferences : references).set(field.offset(), field.getKind() == ValueKind.REFERENCE);
            if (isStatic) {
                nextStaticOffset += field.getKind().getSlotCount();
            } else {
                nextOffset += field.getKind().getSlotCount();
            }
        }
        wordCount = nextOffset;
        shape = type.getName().startsWith("[") ? createArrayShape(type) : createInstanceShape(type);
        if (hasFinalizer(type)) {
            shape.markFinalizable();
        }
        staticsShape = Shape.ofInstance(
                type.getId() + 1, "statics of " + type.getJavaName(), nextStaticOffset, toOffsets(staticReferences));
    }

    /** The fields that the class itself declares, in the order of its file. */
    public List<GuestField> getFields() {
        return fields;
    }

    public Shape getShape() {
        return shape;
    }

    public Shape getStaticsShape() {
        return staticsShape;
    }

    /** The binary logarithm of an element's size in bytes, given the first character of its descriptor. */
    public static int getElementShift(char descriptor) {
        return switch (descriptor) {
            case 'Z', 'B' -> 0;
            case 'C', 'S' -> 1;
            case 'J', 'D' -> 3;
            default -> 2;
        };
    }

    /**
     * An empty finalizer counts as none, as on HotSpot. The library's finalizers release only resources that a guest
     * never holds.
     */
    private static boolean hasFinalizer(GuestClass type) {
        if (type.getLoader().getKind() == ClassLoaderData.Kind.BOOT) {
            return false;
        }
        for (MethodNode method : type.getNode().methods) {
            if (method.name.equals("finalize") && method.desc.equals("()V")) {
                return !isEmptyMethod(type, method);
            }
        }
        GuestClass superclass = type.getSuperclass();
        return superclass != null && superclass.getLayout().shape.isFinalizable();
    }

    private static boolean isEmptyMethod(GuestClass type, MethodNode method) {
        return (method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0
                && type.getDefinition().isEmptyMethod(method.name, method.desc);
    }

    private static Shape createArrayShape(GuestClass type) {
        char element = type.getName().charAt(1);
        return ValueKind.of(element) == ValueKind.REFERENCE
                ? Shape.ofReferenceArray(type.getId(), type.getJavaName())
                : Shape.ofPrimitiveArray(type.getId(), type.getJavaName(), getElementShift(element));
    }

    private Shape createInstanceShape(GuestClass type) {
        for (GuestClass ancestor = type; ancestor.getSuperclass() != null; ancestor = ancestor.getSuperclass()) {
            GuestClass base = ancestor.getSuperclass();
            Shape.Strength strength = base.getName().equals(REFERENCE) ? getReferenceStrength(ancestor) : null;
            if (strength != null) {
                int referent = base.getFieldOffset("referent");
                BitSet strong = (BitSet) references.clone();
                strong.clear(referent);
                return Shape.ofReference(
                        type.getId(),
                        type.getJavaName(),
                        wordCount,
                        toOffsets(strong),
                        strength,
                        referent,
                        base.getFieldOffset("discovered"));
            }
        }
        return Shape.ofInstance(type.getId(), type.getJavaName(), wordCount, toOffsets(references));
    }

    private static Shape.@Nullable Strength getReferenceStrength(GuestClass type) {
        return switch (type.getName()) {
            case "java/lang/ref/SoftReference" -> Shape.Strength.SOFT;
            case "java/lang/ref/WeakReference" -> Shape.Strength.WEAK;
            case "java/lang/ref/PhantomReference" -> Shape.Strength.PHANTOM;
            default -> null;
        };
    }

    private static int[] toOffsets(BitSet bits) {
        int[] offsets = new int[bits.cardinality()];
        for (int i = 0, bit = -1; i < offsets.length; i++) {
            bit = bits.nextSetBit(bit + 1);
            offsets[i] = bit;
        }
        return offsets;
    }
}
