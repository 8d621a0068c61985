package twinvm.runtime.objects;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.Root;
import twinvm.runtime.heap.RootList;
import twinvm.runtime.heap.RootSource;
import twinvm.runtime.heap.RootVisitor;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.ops.FieldOps;

/** Converts between host and guest strings, and keeps the intern table. */
public final class GuestStrings implements RootSource {
    private static final int LATIN1 = 0;
    private static final int UTF16 = 1;

    private final Heap heap;
    private final MethodArea methodArea;
    private final Shape stringShape;
    private final Shape bytesShape;
    private final int valueOffset;
    private final int coderOffset;
    private final int hashOffset;

    /** Weak: a literal is kept alive by the class that resolved it. */
    private final Map<String, InternedString> interned = new HashMap<>();

    private final RootList<InternedString> roots = new RootList<>();

    /** By hash code, the latest results of {@code String.intern}, which are found without converting the string. */
    private final @Nullable InternedString[] recent = new InternedString[256];

    private static final class InternedString extends Root {
        final String text;

        InternedString(String text, int string) {
            super(string);
            this.text = text;
        }
    }

    public GuestStrings(Heap heap, MethodArea methodArea) {
        this.heap = heap;
        this.methodArea = methodArea;
        GuestClass string = methodArea.loadLibraryClass("java/lang/String");
        stringShape = string.getLayout().getShape();
        bytesShape = methodArea.loadLibraryClass("[B").getLayout().getShape();
        valueOffset = string.getFieldOffset("value");
        coderOffset = string.getFieldOffset("coder");
        hashOffset = string.getFieldOffset("hash");
    }

    /** A new guest string, in the compact form if it fits: the library's comparisons rely on that. */
    public int create(String text) {
        int coder = LATIN1;
        for (int i = 0; i < text.length(); i++) {
            coder |= text.charAt(i) > 0xFF ? UTF16 : LATIN1;
        }
        int value = heap.allocateArray(bytesShape, text.length() << coder);
        int[] memory = heap.getMemory();
        for (int i = 0; i < text.length(); i++) {
            int position = i << coder;
            memory[value + ObjectLayout.ARRAY_HEADER + (position >> 2)] |= text.charAt(i) << (position << 3);
        }
        int string = heap.allocate(stringShape);
        heap.storeReference(memory, string + valueOffset, value);
        memory[string + coderOffset] = coder;
        memory[string + hashOffset] = text.hashCode();
        return string;
    }

    /** A new guest {@code String[]}. */
    public int createArray(List<String> texts) {
        int array = heap.allocateArray(
                methodArea.loadLibraryClass("[Ljava/lang/String;").getLayout().getShape(), texts.size());
        for (int i = 0; i < texts.size(); i++) {
            int string = create(texts.get(i));
            heap.storeReference(heap.getMemory(), array + ObjectLayout.ARRAY_HEADER + i, string);
        }
        return array;
    }

    /** The text of a guest string; a guest {@link NullPointerException} if it is null. */
    public String read(int string) {
        int[] memory = heap.getMemory();
        int value = FieldOps.get(memory, string, valueOffset);
        int byteCount = ArrayOps.getLength(memory, value);
        if (memory[string + coderOffset] == LATIN1) {
            return new String(PackedBytes.read(memory, value, 0, byteCount), StandardCharsets.ISO_8859_1);
        }
        char[] text = new char[byteCount >> UTF16];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) ArrayOps.getChar(memory, value, i);
        }
        return new String(text);
    }

    /** The one guest string that literals with this text refer to. */
    public int intern(String text) {
        Root known = interned.get(text);
        return (known != null ? known : addInterned(text, create(text))).ref;
    }

    /** {@code String.intern}: returns the first interned string with the same text as {@code string}. */
    public int intern(int string) {
        int[] memory = heap.getMemory();
        InternedString known = recent[memory[string + hashOffset] & (recent.length - 1)];
        if (known != null && known.ref != 0 && hasSameText(memory, known.ref, string)) {
            return known.ref;
        }
        String text = read(string);
        known = interned.get(text);
        if (known == null) {
            known = addInterned(text, string);
        }
        memory[string + hashOffset] = text.hashCode();
        recent[text.hashCode() & (recent.length - 1)] = known;
        return known.ref;
    }

    /** Compares the arrays' lengths and elements as words. Their padding is zero. */
    private boolean hasSameText(int[] memory, int first, int second) {
        int left = memory[first + valueOffset];
        int right = memory[second + valueOffset];
        return memory[first + coderOffset] == memory[second + coderOffset]
                && (left == right
                        || Arrays.equals(
                                memory,
                                left + ObjectLayout.LENGTH,
                                left + heap.getSizeInWords(left),
                                memory,
                                right + ObjectLayout.LENGTH,
                                right + heap.getSizeInWords(right)));
    }

    private InternedString addInterned(String text, int string) {
        InternedString root = new InternedString(text, string);
        interned.put(text, root);
        roots.add(root);
        return root;
    }

    @Override
    public void visitRoots(RootVisitor visitor) {
        for (InternedString dead : roots.visitAndRemoveDead(visitor)) {
            interned.remove(dead.text);
            dead.ref = 0;
        }
    }
}
