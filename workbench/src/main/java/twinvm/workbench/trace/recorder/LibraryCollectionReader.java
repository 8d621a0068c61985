package twinvm.workbench.trace.recorder;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.ArrayOps;
import twinvm.workbench.trace.ObjectHistory.ContentKind;

/**
 * Reads the members of common JDK collections from their private fields, because running an iterator would change the
 * run. A collection may be partly constructed or modified, so any link may be null and every traversal is bounded.
 */
final class LibraryCollectionReader {
    /** The {@code hash} of the first node of a {@code ConcurrentHashMap} bin that has moved, or is a tree. */
    private static final int MOVED_BIN = -1;

    private static final int TREE_BIN = -2;

    /** Bounds the traversal of a list that a data race has made cyclic. */
    private static final int MAX_LINKS = 1 << 20;

    private record Format(ContentKind kind, IntFunction<Members> reader) {}

    /** A collection's size, and references to its first elements or to its first alternating keys and values. */
    record Members(int size, List<Integer> references) {}

    private static final Members EMPTY = new Members(0, List.of());

    private final Vm vm;
    private final int maxMembers;

    /** By the internal name of the class. */
    private final Map<String, Format> formats = new HashMap<>();

    LibraryCollectionReader(Vm vm, int maxMembers) {
        this.vm = vm;
        this.maxMembers = maxMembers;
        addLists();
        addQueues();
        addSets();
        addMaps();
    }

    private void addLists() {
        addSequence("ArrayList", ref -> readArrayPrefix(ref, "elementData", "size"));
        addSequence("Vector", ref -> readArrayPrefix(ref, "elementData", "elementCount"));
        addSequence("ArrayList$SubList", ref -> {
            int array = readField(readField(ref, "root"), "elementData");
            return readArrayRange(array, readField(ref, "offset"), readField(ref, "size"));
        });
        addSequence("Arrays$ArrayList", ref -> readArray(readField(ref, "a")));
        addSequence("ImmutableCollections$ListN", ref -> readArray(readField(ref, "elements")));
        addSequence("ImmutableCollections$List12", this::readList12);
        addSequence("Collections$SingletonList", ref -> readSequence(IntStream.of(readField(ref, "element"))));
        addSequence(
                "Collections$CopiesList",
                ref -> readSequence(readField(ref, "n"), IntStream.generate(() -> readField(ref, "element"))));
        addSequence("LinkedList", ref -> readSequence(readField(ref, "size"), traverseItems(readField(ref, "first"))));
        addSequence("concurrent/CopyOnWriteArrayList", ref -> readArray(readField(ref, "array")));
    }

    private void addQueues() {
        addSequence(
                "ArrayDeque",
                ref -> readRingBuffer(readField(ref, "elements"), readField(ref, "head"), readField(ref, "tail")));
        addSequence("PriorityQueue", ref -> readArrayPrefix(ref, "queue", "size"));
        addSequence("concurrent/PriorityBlockingQueue", ref -> readArrayPrefix(ref, "queue", "size"));
        addSequence("concurrent/DelayQueue", ref -> readMembers(readField(ref, "q")));
        addSequence(
                "concurrent/ArrayBlockingQueue",
                ref -> readArrayRange(readField(ref, "items"), readField(ref, "takeIndex"), readField(ref, "count")));
        addSequence("concurrent/LinkedBlockingDeque", ref -> readLinkedQueue(readField(ref, "first")));
        for (String name : List.of("LinkedBlockingQueue", "ConcurrentLinkedQueue")) {
            addSequence("concurrent/" + name, ref -> readLinkedQueue(readField(ref, "head")));
        }
        // The head of this deque may lag behind its first node.
        addSequence(
                "concurrent/ConcurrentLinkedDeque",
                ref -> readLinkedQueue(
                        traverseLinks(readField(ref, "head"), "prev").reduce(0, (_, previous) -> previous)));
    }

    private void addSets() {
        addSequence("HashSet", ref -> readKeys(readField(ref, "map")));
        addSequence("TreeSet", ref -> readKeys(readField(ref, "m")));
        addSequence("Collections$SetFromMap", ref -> readKeys(readField(ref, "m")));
        addSequence("Collections$SingletonSet", ref -> readSequence(IntStream.of(readField(ref, "element"))));
        addSequence("ImmutableCollections$Set12", this::readList12);
        addSequence(
                "ImmutableCollections$SetN",
                ref -> readSequence(streamElements(readField(ref, "elements")).filter(member -> member != 0)));
        addSequence("RegularEnumSet", ref -> readEnumSet(ref, vm.getObjects().getLong(ref, "elements")));
        addSequence("JumboEnumSet", ref -> {
            int words = readField(ref, "elements");
            return readEnumSet(
                    ref,
                    IntStream.range(0, getArrayLength(words))
                            .mapToLong(index -> ArrayOps.getWide(vm.getHeap().getMemory(), words, index))
                            .toArray());
        });
        addSequence("concurrent/ConcurrentHashMap$KeySetView", ref -> readKeys(readField(ref, "map")));
        addSequence("concurrent/ConcurrentSkipListSet", ref -> readKeys(readField(ref, "m")));
        addSequence("concurrent/CopyOnWriteArraySet", ref -> readMembers(readField(ref, "al")));
    }

    private void addMaps() {
        addMap("HashMap", ref -> readEntries(readField(ref, "size"), traverseBuckets(ref), "value"));
        addMap("Hashtable", ref -> readEntries(readField(ref, "count"), traverseBuckets(ref), "value"));
        addMap(
                "LinkedHashMap",
                ref -> readEntries(readField(ref, "size"), traverseLinks(readField(ref, "head"), "after"), "value"));
        addMap("TreeMap", ref -> readEntries(readField(ref, "size"), traverseInOrder(readField(ref, "root")), "value"));
        addMap("Properties", ref -> readMembers(readField(ref, "map")));
        addMap("EnumMap", this::readEnumMap);
        addMap("IdentityHashMap", ref -> readProbeTable(ref, key -> unmaskNull(key, "IdentityHashMap", "NULL_KEY")));
        addMap("ImmutableCollections$MapN", ref -> readProbeTable(ref, key -> key));
        addMap("ImmutableCollections$Map1", ref -> new Members(1, List.of(readField(ref, "k0"), readField(ref, "v0"))));
        addMap("Collections$SingletonMap", ref -> new Members(1, List.of(readField(ref, "k"), readField(ref, "v"))));
        addMap("concurrent/ConcurrentHashMap", this::readConcurrentHashMap);
        addMap("concurrent/ConcurrentSkipListMap", this::readSkipList);
        // Its members are its entries, which show that they reference their keys weakly.
        addSequence("WeakHashMap", ref -> readSequence(readField(ref, "size"), traverseBuckets(ref)));
    }

    private void addSequence(String name, IntFunction<Members> reader) {
        formats.put("java/util/" + name, new Format(ContentKind.ELEMENTS, reader));
    }

    private void addMap(String name, IntFunction<Members> reader) {
        formats.put("java/util/" + name, new Format(ContentKind.ENTRIES, reader));
    }

    /** Returns {@code FIELDS} unless {@code type} is a known collection or a subclass of one. */
    ContentKind getContentKind(GuestClass type) {
        Format format = findFormat(type);
        return format == null ? ContentKind.FIELDS : format.kind();
    }

    Members readMembers(int ref) {
        Format format = ref == 0 ? null : findFormat(vm.getObjects().getClassOf(ref));
        return format == null ? EMPTY : format.reader().apply(ref);
    }

    private @Nullable Format findFormat(GuestClass type) {
        GuestClass superclass = type.getSuperclass();
        Format format = formats.get(type.getName());
        return format != null || superclass == null ? format : findFormat(superclass);
    }

    private Members readSequence(int size, IntStream elements) {
        return new Members(
                size, elements.limit(Math.clamp(size, 0, maxMembers)).boxed().toList());
    }

    private Members readSequence(IntStream elements) {
        int[] all = elements.toArray();
        return readSequence(all.length, Arrays.stream(all));
    }

    private Members readArray(int array) {
        return readArrayRange(array, 0, getArrayLength(array));
    }

    private Members readArrayPrefix(int ref, String arrayField, String sizeField) {
        return readArrayRange(readField(ref, arrayField), 0, readField(ref, sizeField));
    }

    /** Reads {@code size} elements from index {@code start}, wrapping around at the end of {@code array}. */
    private Members readArrayRange(int array, int start, int size) {
        int length = getArrayLength(array);
        return readSequence(size, IntStream.range(0, length).map(index -> getElement(array, (start + index) % length)));
    }

    private Members readRingBuffer(int array, int head, int tail) {
        return array == 0 ? EMPTY : readArrayRange(array, head, Math.floorMod(tail - head, getArrayLength(array)));
    }

    /** In a list of one element, the second is the sentinel {@code ImmutableCollections.EMPTY}. */
    private Members readList12(int ref) {
        return readSequence(
                IntStream.of(readField(ref, "e0"), unmaskNull(readField(ref, "e1"), "ImmutableCollections", "EMPTY"))
                        .filter(element -> element != 0));
    }

    /** A node without an item is a sentinel, or has been removed. */
    private Members readLinkedQueue(int first) {
        return readSequence(traverseItems(first).filter(item -> item != 0));
    }

    private Members readEnumSet(int ref, long... words) {
        return readSequence(
                BitSet.valueOf(words).stream().map(ordinal -> getElement(readField(ref, "universe"), ordinal)));
    }

    private Members readKeys(int map) {
        Members members = readMembers(map);
        List<Integer> references = members.references();
        if (map == 0 || getContentKind(vm.getObjects().getClassOf(map)) != ContentKind.ENTRIES) {
            return members;
        }
        return readSequence(
                members.size(), IntStream.range(0, references.size() / 2).map(entry -> references.get(2 * entry)));
    }

    /** Reads an open-addressing table of alternating keys and values, in which a null key marks a free slot. */
    private Members readProbeTable(int ref, IntUnaryOperator unmaskKey) {
        int table = readField(ref, "table");
        return readEntries(
                readField(ref, "size"),
                IntStream.range(0, getArrayLength(table) / 2).filter(slot -> getElement(table, 2 * slot) != 0),
                slot -> unmaskKey.applyAsInt(getElement(table, 2 * slot)),
                slot -> getElement(table, 2 * slot + 1));
    }

    private Members readEnumMap(int ref) {
        int values = readField(ref, "vals");
        return readEntries(
                readField(ref, "size"),
                IntStream.range(0, getArrayLength(values)).filter(ordinal -> getElement(values, ordinal) != 0),
                ordinal -> getElement(readField(ref, "keyUniverse"), ordinal),
                ordinal -> unmaskNull(getElement(values, ordinal), "EnumMap", "NULL"));
    }

    private Members readConcurrentHashMap(int ref) {
        int table = readField(ref, "table");
        long size = vm.getObjects().getLong(ref, "baseCount")
                + streamElements(readField(ref, "counterCells"))
                        .filter(cell -> cell != 0)
                        .mapToLong(cell -> vm.getObjects().getLong(cell, "value"))
                        .sum();
        return readEntries(
                (int) size,
                IntStream.range(0, getArrayLength(table)).flatMap(index -> traverseBin(table, index)),
                "val");
    }

    private IntStream traverseBin(int table, int index) {
        int first = getElement(table, index);
        return switch (readField(first, "hash")) {
            case MOVED_BIN ->
                IntStream.of(index, index + getArrayLength(table))
                        .flatMap(newIndex -> traverseBin(readField(first, "nextTable"), newIndex));
            case TREE_BIN -> traverseLinks(readField(first, "first"), "next");
            default -> traverseLinks(first, "next").filter(node -> readField(node, "key") != 0);
        };
    }

    /** The header, the markers and the removed nodes have no value. */
    private Members readSkipList(int ref) {
        int[] nodes = traverseLinks(readField(readField(ref, "head"), "node"), "next")
                .filter(node -> readField(node, "val") != 0)
                .toArray();
        return readEntries(nodes.length, Arrays.stream(nodes), "val");
    }

    private Members readEntries(int size, IntStream nodes, String valueField) {
        return readEntries(size, nodes, node -> readField(node, "key"), node -> readField(node, valueField));
    }

    private Members readEntries(int size, IntStream entries, IntUnaryOperator getKey, IntUnaryOperator getValue) {
        return new Members(
                size,
                entries.limit(maxMembers)
                        .flatMap(entry -> IntStream.of(getKey.applyAsInt(entry), getValue.applyAsInt(entry)))
                        .boxed()
                        .toList());
    }

    /** Returns 0 if {@code ref} is the sentinel in the static {@code field} of the initialized class {@code owner}. */
    private int unmaskNull(int ref, String owner, String field) {
        GuestClass type = vm.getMethodArea().loadLibraryClass("java/util/" + owner);
        return ref == 0 || ref == vm.getHeap().getMemory()[GuestObjects.getStaticAddress(type, field)] ? 0 : ref;
    }

    private IntStream traverseItems(int first) {
        return traverseLinks(first, "next").map(node -> readField(node, "item"));
    }

    /** A removed node of a concurrent queue links to itself. */
    private IntStream traverseLinks(int first, String link) {
        return IntStream.iterate(first, node -> node != 0, node -> {
                    int next = readField(node, link);
                    return next == node ? 0 : next;
                })
                .limit(MAX_LINKS);
    }

    private IntStream traverseBuckets(int map) {
        return streamElements(readField(map, "table"))
                .filter(node -> node != 0)
                .flatMap(node -> traverseLinks(node, "next"));
    }

    private IntStream traverseInOrder(int root) {
        IntStream.Builder nodes = IntStream.builder();
        Deque<Integer> path = new ArrayDeque<>();
        int node = root;
        for (int count = 0; count < maxMembers && (node != 0 || !path.isEmpty()); count++) {
            traverseLinks(node, "left").forEach(path::push);
            nodes.add(path.element());
            node = readField(path.pop(), "right");
        }
        return nodes.build();
    }

    private IntStream streamElements(int array) {
        return IntStream.range(0, getArrayLength(array)).map(index -> getElement(array, index));
    }

    private int getElement(int array, int index) {
        return ArrayOps.get(vm.getHeap().getMemory(), array, index);
    }

    private int getArrayLength(int array) {
        return array == 0 ? 0 : ObjectLayout.getLength(vm.getHeap().getMemory(), array);
    }

    private int readField(int ref, String field) {
        return ref == 0 ? 0 : vm.getObjects().getInt(ref, field);
    }
}
