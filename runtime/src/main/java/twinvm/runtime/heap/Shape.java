package twinvm.runtime.heap;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The heap's view of a class: the size of its instances and the offsets of their references (HotSpot's oop map). */
public final class Shape {
    /** The strength of a {@code java.lang.ref.Reference}. */
    public enum Strength {
        SOFT,
        WEAK,
        PHANTOM
    }

    /** Determines how a collector computes an object's size and finds its references. */
    public enum Kind {
        INSTANCE,
        PRIMITIVE_ARRAY,
        REFERENCE_ARRAY
    }

    /** The fields of a reference object that the collector manages. */
    public record ReferenceFields(Strength strength, int referentOffset, int discoveredOffset) {}

    public final int id;
    public final Kind kind;
    /** The size of an instance, or of an array's header. */
    public final int words;

    public final int log2ElementBytes;
    /** Every reference field but the referent. */
    public final int[] strongOffsets;

    /** Null unless the class is a soft, weak or phantom {@code java.lang.ref.Reference}. */
    public final @Nullable ReferenceFields referenceFields;

    private final String name;

    private boolean finalizable;

    private Shape(
            int id,
            String name,
            Kind kind,
            int words,
            int log2ElementBytes,
            int[] strongOffsets,
            @Nullable ReferenceFields referenceFields) {
        this.id = id;
        this.name = name;
        this.kind = kind;
        this.words = words;
        this.log2ElementBytes = log2ElementBytes;
        this.strongOffsets = strongOffsets;
        this.referenceFields = referenceFields;
    }

    /** The size and the offsets are in words, and both include the header. */
    public static Shape ofInstance(int id, String name, int words, int[] referenceOffsets) {
        return new Shape(id, name, Kind.INSTANCE, words, 0, referenceOffsets.clone(), null);
    }

    /** A reference object. {@code strongOffsets} may include {@code referentOffset} and {@code discoveredOffset}. */
    public static Shape ofReference(
            int id,
            String name,
            int words,
            int[] strongOffsets,
            Strength strength,
            int referentOffset,
            int discoveredOffset) {
        int[] strong = new int[strongOffsets.length + 1];
        int count = 0;
        for (int offset : strongOffsets) {
            if (offset != referentOffset && offset != discoveredOffset) {
                strong[count++] = offset;
            }
        }
        strong[count++] = discoveredOffset;
        ReferenceFields referent = new ReferenceFields(strength, referentOffset, discoveredOffset);
        return new Shape(id, name, Kind.INSTANCE, words, 0, Arrays.copyOf(strong, count), referent);
    }

    public static Shape ofPrimitiveArray(int id, String name, int log2ElementBytes) {
        return new Shape(id, name, Kind.PRIMITIVE_ARRAY, ObjectLayout.ARRAY_HEADER, log2ElementBytes, new int[0], null);
    }

    public static Shape ofReferenceArray(int id, String name) {
        return new Shape(id, name, Kind.REFERENCE_ARRAY, ObjectLayout.ARRAY_HEADER, 2, new int[0], null);
    }

    /** Makes {@link Heap#registerFinalizer} take effect for instances. */
    public void markFinalizable() {
        finalizable = true;
    }

    public boolean isFinalizable() {
        return finalizable;
    }

    public int getId() {
        return id;
    }

    public String getName() {
        return name;
    }

    public boolean isArray() {
        return kind != Kind.INSTANCE;
    }

    /** The size of an instance, header included. */
    public int getInstanceWords() {
        return words;
    }

    public int getLog2ElementBytes() {
        return log2ElementBytes;
    }

    /** The size of an array of this shape, header included. */
    public long computeArrayWords(int length) {
        return ObjectLayout.ARRAY_HEADER + ((((long) length << log2ElementBytes) + 3) >>> 2);
    }

    public int getSizeInWords(int[] memory, int ref) {
        return kind == Kind.INSTANCE ? words : (int) computeArrayWords(memory[ref + ObjectLayout.LENGTH]);
    }

    @Override
    public String toString() {
        return name;
    }
}
