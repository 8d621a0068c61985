package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.ValueKind;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.ops.FieldOps;
import twinvm.workbench.trace.ContentSnapshot;
import twinvm.workbench.trace.ObjectHistory.ContentKind;

/** Reads the logical contents of guest objects: the text of a string, the elements of a list. */
final class ObjectReader {
    private static final String THROWABLE = "java/lang/Throwable";
    private static final int MAX_ELEMENTS = 64;
    private static final int MAX_TEXT_LENGTH = 120;

    /** The fields that hold the contents of library classes. Their other fields are implementation details. */
    private static final Map<String, Set<String>> CONTENT_FIELDS = Map.ofEntries(
            Map.entry("java/util/Collections$UnmodifiableCollection", Set.of("c")),
            Map.entry("java/util/Collections$UnmodifiableMap", Set.of("m")),
            Map.entry("java/util/Collections$SynchronizedCollection", Set.of("c")),
            Map.entry("java/util/Collections$SynchronizedMap", Set.of("m")),
            Map.entry("java/util/Collections$CheckedCollection", Set.of("c")),
            Map.entry("java/util/Collections$CheckedMap", Set.of("m")),
            Map.entry("java/util/ReverseOrderListView", Set.of("base")),
            Map.entry("java/lang/ref/Reference", Set.of("referent")),
            Map.entry(THROWABLE, Set.of("cause")),
            Map.entry("java/util/Optional", Set.of("value")),
            Map.entry("java/util/concurrent/atomic/AtomicReference", Set.of("value")),
            Map.entry("java/util/AbstractMap$SimpleEntry", Set.of("key", "value")),
            Map.entry("java/util/AbstractMap$SimpleImmutableEntry", Set.of("key", "value")),
            Map.entry("java/util/KeyValueHolder", Set.of("key", "value")),
            Map.entry("java/util/HashMap$Node", Set.of("key", "value")),
            Map.entry("java/util/TreeMap$Entry", Set.of("key", "value")),
            Map.entry("java/util/WeakHashMap$Entry", Set.of("value")));

    private final Vm vm;
    private final TraceValuePool values;
    private final boolean libraryFields;
    private final LibraryCollectionReader collections;
    private final Map<GuestClass, ContentKind> contentKinds = new HashMap<>();
    private final Map<GuestClass, List<GuestField>> visibleFields = new HashMap<>();

    /** If {@code libraryFields} is true, library objects are read field by field, like application objects. */
    ObjectReader(Vm vm, TraceValuePool values, boolean libraryFields) {
        this.vm = vm;
        this.values = values;
        this.libraryFields = libraryFields;
        this.collections = new LibraryCollectionReader(vm, MAX_ELEMENTS);
    }

    ContentKind getContentKind(GuestClass type) {
        return contentKinds.computeIfAbsent(type, this::findContentKind);
    }

    private ContentKind findContentKind(GuestClass type) {
        if (type.isArray()) {
            return ContentKind.ELEMENTS;
        }
        for (GuestClass ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            if (ancestor.getName().matches("java/lang/ref/(Weak|Phantom)Reference")) {
                return ContentKind.WEAK_FIELDS;
            }
        }
        // A subclass of a collection that declares fields shows those.
        return getVisibleFields(type).isEmpty() ? collections.getContentKind(type) : ContentKind.FIELDS;
    }

    /** Whether {@code type} has displayed contents that library code can change. */
    boolean isLibraryContainer(GuestClass type) {
        return !type.isArray()
                && (getContentKind(type) != ContentKind.FIELDS
                        || (!type.isApplication() && !getVisibleFields(type).isEmpty()));
    }

    /** Returns the displayed instance fields of {@code type}, inherited fields first. */
    List<GuestField> getVisibleFields(GuestClass type) {
        return visibleFields.computeIfAbsent(type, _ -> {
            List<GuestField> fields = new ArrayList<>();
            for (GuestClass owner = type; owner != null; owner = owner.getSuperclass()) {
                fields.addAll(
                        0,
                        owner.getLayout().getFields().stream()
                                .filter(this::isVisible)
                                .toList());
            }
            return fields;
        });
    }

    private boolean isVisible(GuestField field) {
        boolean captured = field.owner().getHost() != null;
        return !field.hasAnyFlag(Opcodes.ACC_STATIC)
                && (libraryFields
                        || captured
                        || field.owner().isApplication()
                        || CONTENT_FIELDS
                                .getOrDefault(field.owner().getName(), Set.of())
                                .contains(field.getName()));
    }

    ContentSnapshot readContents(int ref, int position) {
        GuestClass type = getClassOf(ref);
        if (type.isArray()) {
            char element = type.getName().charAt(1);
            int length = ObjectLayout.getLength(vm.getHeap().getMemory(), ref);
            List<Integer> first = IntStream.range(0, Math.min(length, MAX_ELEMENTS))
                    .mapToObj(index -> values.encodeValue(element, readElementBits(ref, element, index)))
                    .toList();
            return new ContentSnapshot(position, "", length, first);
        } else if (getContentKind(type) == ContentKind.FIELDS || getContentKind(type) == ContentKind.WEAK_FIELDS) {
            return new ContentSnapshot(position, formatSummary(ref, type), 0, readFields(ref, getVisibleFields(type)));
        }
        LibraryCollectionReader.Members members = collections.readMembers(ref);
        return new ContentSnapshot(
                position,
                "",
                members.size(),
                members.references().stream()
                        .map(member -> values.encodeValue('L', member))
                        .toList());
    }

    /** Reads {@code fields} from {@code ref}, which is an instance or the holder of a class's static fields. */
    List<Integer> readFields(int ref, List<GuestField> fields) {
        return fields.stream()
                .map(field -> values.encodeValue(field.getDescriptor().charAt(0), readFieldBits(ref, field)))
                .toList();
    }

    private long readFieldBits(int ref, GuestField field) {
        int[] memory = vm.getHeap().getMemory();
        if (!libraryFields && field.owner().getName().equals(THROWABLE) && memory[ref + field.offset()] == ref) {
            // A throwable is its own cause until it has one.
            return 0;
        }
        return field.getKind() == ValueKind.WIDE
                ? FieldOps.readWide(memory, ref + field.offset())
                : memory[ref + field.offset()];
    }

    private long readElementBits(int array, char type, int index) {
        int[] memory = vm.getHeap().getMemory();
        return switch (type) {
            case 'Z', 'B' -> ArrayOps.getByte(memory, array, index);
            case 'C' -> ArrayOps.getChar(memory, array, index);
            case 'S' -> ArrayOps.getShort(memory, array, index);
            case 'J', 'D' -> ArrayOps.getWide(memory, array, index);
            default -> ArrayOps.get(memory, array, index);
        };
    }

    private String formatSummary(int ref, GuestClass type) {
        for (GuestClass ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            String summary = switch (ancestor.getName()) {
                case "java/lang/String" -> addQuotes(readCharacters(ref, Integer.MAX_VALUE));
                case "java/lang/AbstractStringBuilder" ->
                    addQuotes(readCharacters(ref, vm.getObjects().getInt(ref, "count")));
                case "java/lang/Enum", "java/lang/Thread" -> readStringField(ref, "name");
                case THROWABLE -> readStringField(ref, "detailMessage");
                case "java/lang/Number", "java/lang/Boolean", "java/lang/Character" -> formatBoxedValue(ref, type);
                default -> null;
            };
            if (summary != null) {
                return summary;
            }
        }
        return "";
    }

    private String formatBoxedValue(int ref, GuestClass type) {
        GuestField value = type.isApplication() ? null : type.findField("value");
        return value == null || value.getKind() == ValueKind.REFERENCE
                ? ""
                : TraceValuePool.formatPrimitive(value.getDescriptor().charAt(0), readFieldBits(ref, value));
    }

    /** Returns the text of the string in {@code field} of the library object {@code ref}; empty for null. */
    String readStringField(int ref, String field) {
        int string = vm.getObjects().getInt(ref, field);
        return string == 0 ? "" : readCharacters(string, Integer.MAX_VALUE);
    }

    /**
     * Reads up to {@code count} characters of a string or builder. Its {@code value} is null until its constructor has
     * run.
     */
    private String readCharacters(int ref, int count) {
        int bytes = vm.getObjects().getInt(ref, "value");
        int coder = vm.getObjects().getInt(ref, "coder");
        int length = bytes == 0
                ? 0
                : Math.min(count, ObjectLayout.getLength(vm.getHeap().getMemory(), bytes) >> coder);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < Math.min(length, MAX_TEXT_LENGTH); i++) {
            text.append((char) (coder == 0 ? readElementBits(bytes, 'B', i) & 0xFF : readElementBits(bytes, 'C', i)));
        }
        return length > MAX_TEXT_LENGTH ? text + "…" : text.toString();
    }

    private static String addQuotes(String text) {
        return '"' + text + '"';
    }

    GuestClass getClassOf(int ref) {
        return vm.getMethodArea().getClassOf(vm.getHeap().getMemory(), ref);
    }
}
