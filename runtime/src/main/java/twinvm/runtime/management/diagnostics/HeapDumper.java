package twinvm.runtime.management.diagnostics;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.FieldLayout;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.objects.Mirrors;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.SourcePosition;

/**
 * Writes the guest heap in HPROF, the format that heap analysers read. An object's identifier is its address. HPROF has
 * one entry for a class, so a class's mirror and the object that holds its statics both take the class's identifier.
 */
public final class HeapDumper {
    private static final int LOAD_CLASS = 0x02;
    private static final int STACK_FRAME = 0x04;
    private static final int STACK_TRACE = 0x05;

    private static final int ROOT_UNKNOWN = 0xFF;
    private static final int ROOT_JAVA_FRAME = 0x03;
    private static final int ROOT_STICKY_CLASS = 0x05;
    private static final int ROOT_THREAD = 0x08;
    private static final int CLASS = 0x20;
    private static final int INSTANCE = 0x21;
    private static final int OBJECT_ARRAY = 0x22;
    private static final int PRIMITIVE_ARRAY = 0x23;

    /** A descriptor's index here is its type code. */
    private static final String TYPE_CODES = "  L ZCFDBSIJ";

    /** The serial number of the empty stack trace. Each thread's trace follows it, and numbers the thread too. */
    private static final int NO_TRACE = 1;

    private static final int NATIVE_LINE = -3;

    /** HotSpot loads these at start-up, so readers fail on a dump without them. */
    private static final List<String> EXPECTED_CLASSES = List.of(
            "java/lang/ClassLoader",
            "java/lang/ref/SoftReference",
            "java/lang/ref/WeakReference",
            "java/lang/ref/PhantomReference",
            "java/lang/ref/Finalizer",
            "[Ljava/lang/Object;",
            "[Z",
            "[B",
            "[C",
            "[S",
            "[I",
            "[J",
            "[F",
            "[D");

    private final MethodArea methodArea;
    private final Mirrors mirrors;
    private final Heap heap;
    private final int[] memory;
    private final HprofWriter out;
    private final GuestClass classClass;
    private final List<GuestClass> classes = new ArrayList<>();
    private final List<GuestThread> threads = new ArrayList<>();
    private int frameCount;

    private HeapDumper(GuestObjects objects, List<GuestThread> allThreads, HprofWriter out) {
        methodArea = objects.getMethodArea();
        mirrors = objects.getMirrors();
        this.out = out;
        heap = objects.getHeap();
        memory = heap.getMemory();
        classClass = methodArea.loadLibraryClass("java/lang/Class");
        EXPECTED_CLASSES.forEach(methodArea::loadLibraryClass);
        for (ClassLoaderData loader : methodArea.getLoaders()) {
            classes.addAll(loader.getDefinedClasses());
        }
        classes.removeIf(GuestClass::isPrimitive);
        threads.addAll(allThreads);
        threads.removeIf(thread -> thread.getObject().ref == 0);
    }

    /** Dumps the heap to a file that must not exist yet. Call it between instructions. */
    public static void write(GuestObjects objects, List<GuestThread> threads, Path file) throws IOException {
        try (OutputStream stream =
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW))) {
            new HeapDumper(objects, threads, new HprofWriter(stream)).writeAll();
        }
    }

    private void writeAll() throws IOException {
        writeNames();
        out.writeRecord(STACK_TRACE, NO_TRACE, 0, 0);
        for (int i = 0; i < threads.size(); i++) {
            writeStackTrace(threads.get(i), NO_TRACE + 1 + i);
        }
        for (GuestClass type : classes) {
            writeClass(type);
        }
        BitSet objects = new BitSet();
        heap.forEachObject(objects::set);
        for (int ref = objects.nextSetBit(0); ref >= 0; ref = objects.nextSetBit(ref + 1)) {
            writeObject(ref);
        }
        for (int i = 0; i < threads.size(); i++) {
            writeThreadRoots(threads.get(i), NO_TRACE + 1 + i);
        }
        writeOtherRoots();
        out.finish();
    }

    private void writeNames() throws IOException {
        for (GuestClass type : classes) {
            out.internString(type.getName());
            out.internString(getSourceFile(type));
            for (GuestField field : type.getLayout().getFields()) {
                out.internString(field.getName());
            }
        }
        for (GuestThread thread : threads) {
            for (SourcePosition position : getStackTrace(thread)) {
                out.internString(position.method().getName());
                out.internString(position.method().getDescriptor());
            }
        }
        for (GuestClass type : classes) {
            out.writeRecord(LOAD_CLASS, type.getId(), getId(type), NO_TRACE, out.internString(type.getName()));
        }
    }

    private static String getSourceFile(GuestClass type) {
        return Objects.requireNonNullElse(type.getNode().sourceFile, "Unknown Source");
    }

    private static List<SourcePosition> getStackTrace(GuestThread thread) {
        List<SourcePosition> trace = new ArrayList<>();
        if (thread.hasFrames()) {
            FrameCursor frames = new FrameCursor(thread);
            do {
                trace.add(StackUsage.getSourcePosition(frames));
            } while (frames.moveToCaller());
        }
        return trace;
    }

    private void writeStackTrace(GuestThread thread, int serial) throws IOException {
        List<Integer> words = new ArrayList<>(List.of(serial, serial, 0));
        for (SourcePosition position : getStackTrace(thread)) {
            GuestMethod method = position.method();
            out.writeRecord(
                    STACK_FRAME,
                    ++frameCount,
                    out.internString(method.getName()),
                    out.internString(method.getDescriptor()),
                    out.internString(getSourceFile(method.getOwner())),
                    method.getOwner().getId(),
                    position.line() == SourcePosition.NATIVE_LINE ? NATIVE_LINE : position.line());
            words.add(frameCount);
        }
        words.set(2, words.size() - 3);
        out.writeRecord(STACK_TRACE, words.stream().mapToInt(Integer::intValue).toArray());
    }

    private void writeClass(GuestClass type) throws IOException {
        List<GuestField> statics = new ArrayList<>();
        List<GuestField> fields = new ArrayList<>();
        for (GuestField field : type.getLayout().getFields()) {
            (field.hasAnyFlag(Opcodes.ACC_STATIC) ? statics : fields).add(field);
        }
        int superclass = type.getSuperclass() == null ? 0 : getId(type.getSuperclass());
        int loader = type.getLoader().getObject().ref;
        DataOutputStream entry = out.startEntry(
                CLASS,
                getId(type),
                NO_TRACE,
                superclass,
                loader,
                0,
                0,
                0,
                0,
                computeFieldBytes(getInstanceFields(type)));
        entry.writeShort(0);
        entry.writeShort(statics.size());
        int holder = type.getStatics().ref;
        for (GuestField field : statics) {
            writeDeclaration(entry, field);
            writeValue(entry, field.getDescriptor().charAt(0), holder == 0 ? 0 : readField(holder, field));
        }
        entry.writeShort(fields.size());
        for (GuestField field : fields) {
            writeDeclaration(entry, field);
        }
    }

    private void writeDeclaration(DataOutputStream entry, GuestField field) throws IOException {
        entry.writeInt(out.internString(field.getName()));
        entry.writeByte(getTypeCode(field.getDescriptor().charAt(0)));
    }

    private void writeObject(int ref) throws IOException {
        if (getId(ref) != ref) {
            return;
        }
        GuestClass type = methodArea.getClassOf(memory, ref);
        if (type.isArray()) {
            writeArray(ref, type);
            return;
        }
        List<GuestField> fields = getInstanceFields(type);
        DataOutputStream entry = out.startEntry(INSTANCE, ref, NO_TRACE, getId(type), computeFieldBytes(fields));
        for (GuestField field : fields) {
            writeValue(entry, field.getDescriptor().charAt(0), readField(ref, field));
        }
    }

    private void writeArray(int ref, GuestClass type) throws IOException {
        char element = type.getName().charAt(1);
        int length = ObjectLayout.getLength(memory, ref);
        int shift = FieldLayout.getElementShift(element);
        long bytes = (long) length << shift;
        DataOutputStream entry;
        if (type.getComponentType().isPrimitive()) {
            entry = out.startLargeEntry(1 + bytes, PRIMITIVE_ARRAY, ref, NO_TRACE, length);
            entry.writeByte(getTypeCode(element));
        } else {
            entry = out.startLargeEntry(bytes, OBJECT_ARRAY, ref, NO_TRACE, length, getId(type));
        }
        for (long position = 0; position < bytes; position += 1L << shift) {
            int address = ref + ObjectLayout.ARRAY_HEADER + (int) (position / ObjectLayout.WORD_BYTES);
            writeValue(entry, element, readTwoWords(address) >> Byte.SIZE * (position % ObjectLayout.WORD_BYTES));
        }
    }

    /** A subclass's fields come first. */
    private static List<GuestField> getInstanceFields(GuestClass type) {
        List<GuestField> fields = new ArrayList<>();
        for (GuestClass owner = type; owner != null; owner = owner.getSuperclass()) {
            fields.addAll(owner.getLayout().getFields());
        }
        fields.removeIf(field -> field.hasAnyFlag(Opcodes.ACC_STATIC));
        return fields;
    }

    private static int computeFieldBytes(List<GuestField> fields) {
        int bytes = 0;
        for (GuestField field : fields) {
            bytes += 1 << FieldLayout.getElementShift(field.getDescriptor().charAt(0));
        }
        return bytes;
    }

    private long readField(int object, GuestField field) {
        return readTwoWords(object + field.offset());
    }

    /** A narrow value is in the low bits, and {@link #writeValue} drops the rest. */
    private long readTwoWords(int address) {
        long high = address + 1 < memory.length ? memory[address + 1] : 0;
        return high << Integer.SIZE | Integer.toUnsignedLong(memory[address]);
    }

    private void writeValue(DataOutputStream entry, char descriptor, long bits) throws IOException {
        switch (descriptor) {
            case 'Z', 'B' -> entry.writeByte((int) bits);
            case 'C', 'S' -> entry.writeShort((int) bits);
            case 'I', 'F' -> entry.writeInt((int) bits);
            case 'J', 'D' -> entry.writeLong(bits);
            default -> entry.writeInt(getId((int) bits));
        }
    }

    private static int getTypeCode(char descriptor) {
        return TYPE_CODES.indexOf(descriptor == '[' ? 'L' : descriptor);
    }

    private void writeThreadRoots(GuestThread thread, int serial) throws IOException {
        out.startEntry(ROOT_THREAD, thread.getObject().ref, serial, serial);
        if (thread.hasFrames()) {
            FrameCursor frames = new FrameCursor(thread);
            int depth = 0;
            do {
                List<Integer> references = new ArrayList<>();
                frames.visitReferences(ref -> {
                    references.add(ref);
                    return ref;
                });
                for (int ref : references) {
                    if (ref != 0) {
                        out.startEntry(ROOT_JAVA_FRAME, getId(ref), serial, depth);
                    }
                }
                depth++;
            } while (frames.moveToCaller());
        }
    }

    private void writeOtherRoots() throws IOException {
        for (GuestClass type : classes) {
            if (type.getLoader().getKind() != ClassLoaderData.Kind.USER) {
                out.startEntry(ROOT_STICKY_CLASS, getId(type));
            }
        }
        List<Integer> roots = new ArrayList<>();
        heap.forEachRoot((holder, ref) -> {
            boolean inFrame = holder instanceof GuestMethod;
            boolean unloadable =
                    holder instanceof ClassLoaderData loader && loader.getKind() == ClassLoaderData.Kind.USER;
            if (ref != 0 && getId(ref) == ref && !inFrame && !unloadable) {
                roots.add(ref);
            }
        });
        for (int ref : roots) {
            out.startEntry(ROOT_UNKNOWN, ref);
        }
    }

    /** Classes are numbered from beyond the last address. */
    private int getId(GuestClass type) {
        return memory.length + type.getId();
    }

    private int getId(int ref) {
        if (ref == 0) {
            return 0;
        }
        int classId = ObjectLayout.getClassId(memory, ref);
        if (classId == classClass.getId()) {
            GuestClass mirrored = mirrors.getMirroredClass(ref);
            return mirrored.isPrimitive() ? ref : getId(mirrored);
        }
        boolean holdsStatics = methodArea.getClassById(classId).getId() != classId;
        return holdsStatics ? getId(methodArea.getClassById(classId - 1)) : ref;
    }
}
