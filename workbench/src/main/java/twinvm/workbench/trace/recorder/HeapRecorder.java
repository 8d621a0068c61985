package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.heap.CollectionListener;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.ObjectObserver;
import twinvm.runtime.heap.PromotionReason;
import twinvm.runtime.heap.RootPaths;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.management.DataAreas;
import twinvm.runtime.threads.Scheduler;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.machines.view.SymbolFormatter;
import twinvm.workbench.trace.ContentSnapshot;
import twinvm.workbench.trace.HeapHistory;
import twinvm.workbench.trace.ObjectHistory;
import twinvm.workbench.trace.ObjectHistory.Allocation;
import twinvm.workbench.trace.ObjectHistory.Location;
import twinvm.workbench.trace.ObjectHistory.Retainer;
import twinvm.workbench.trace.ObjectHistory.RetainerKind;
import twinvm.workbench.trace.TraceStep;

/**
 * Records the allocation, modification, relocation and reclamation of objects. An object gets an id when a recorded
 * frame, a static field or another object with an id first references it.
 *
 * <p>Detecting unreachable objects requires a reachability scan of the whole heap. A scan follows each step that may
 * have removed a reference, while {@code scanBudget} covers its cost; each step adds to the budget. In a long
 * recording, an object may therefore be reported as unreachable late, but never early. {@link HeapHistory#scans}
 * has the positions at which a scan is outstanding.
 */
final class HeapRecorder implements ObjectObserver, CollectionListener {
    // The unit of the scan budget is one visited object.
    private static final long INITIAL_SCAN_BUDGET = 10_000_000;
    private static final long SCAN_BUDGET_PER_STEP = 50;
    private static final int OBJECT_READ_COST = 10;
    private static final int STACK_SLOT_COST = 1;
    private static final int RETAINER_CHANGE_COST = 500;

    /** The first executions of an instruction may overdraw the budget, so that a loop cannot starve the code after it. */
    private static final int COLD_EXECUTION_COUNT = 2;

    private static final long COLD_SCAN_OVERDRAFT = 20_000_000;

    /** Limits the memory used for objects that the recorded code may never reference. */
    private static final int MAX_TRACKED_OBJECTS = 200_000;

    private static final int MAX_READS_PER_STEP = 256;
    private static final int MAX_CONTAINER_READS = 16;
    private static final int MAX_COLLECTIONS = 5_000;

    /** The mutable history of an object. */
    private static final class TrackedObject {
        final @Nullable Allocation allocation;
        final List<Location> locations = new ArrayList<>(1);
        final List<ContentSnapshot> contents = new ArrayList<>(0);
        final List<Retainer> retainers = new ArrayList<>(0);
        int ref;
        int id;
        int unreachablePosition = TraceStep.NONE;
        int reclaimedIn = TraceStep.NONE;

        TrackedObject(int ref, @Nullable Allocation allocation, SpaceDescriptor space, int age) {
            this.ref = ref;
            this.allocation = allocation;
            locations.add(new Location(TraceStep.NONE, space, ref, age, null));
        }
    }

    /** The immutable properties of an object, captured when it gets its id. */
    private record IdentifiedObject(TrackedObject tracked, GuestClass type, long bytes, int visiblePosition) {}

    private record Relocation(
            TrackedObject tracked, int newAddress, @Nullable PromotionReason reason) {}

    private final Heap heap;
    private final Scheduler scheduler;
    private final TraceClock clock;
    private final TraceValuePool values = new TraceValuePool(this::getObjectId);
    private final ObjectReader reader;
    private final Map<Integer, TrackedObject> byAddress = new HashMap<>();
    private final List<IdentifiedObject> objectsById = new ArrayList<>();
    private final Set<TrackedObject> liveObjects = new LinkedHashSet<>();
    private final Set<TrackedObject> dirtyObjects = new LinkedHashSet<>();
    private final List<Relocation> relocations = new ArrayList<>();
    private final List<HeapHistory.Pause> collections = new ArrayList<>();
    private final List<HeapHistory.Usage> usage = new ArrayList<>();
    private final List<HeapHistory.AreaUsage> areas = new ArrayList<>();
    private final List<HeapHistory.ScanState> scans = new ArrayList<>();
    private final Map<InstructionView, Integer> executionCounts = new IdentityHashMap<>();
    private final DataAreas dataAreas;
    private final OccupancyRecorder occupancy;
    private final RootPathFormatter pathFormatter;

    /** The live library objects whose contents a call on another object, such as an iterator, can change. */
    private final Set<TrackedObject> libraryContainers = new LinkedHashSet<>();

    /** The position after a step that threw, or NONE. Later events belong to the next position. */
    private int throwPosition = TraceStep.NONE;

    private boolean hasEventsAfterThrow;
    private boolean isColdInstruction;
    private List<Integer> frameRoots = List.of();
    private long scanBudget = INITIAL_SCAN_BUDGET;
    private long scanCost;
    private boolean usageChanged = true;
    private boolean scanRequested;
    private boolean containersChanged;
    private boolean tracking;

    HeapRecorder(Vm vm, TraceClock clock, boolean libraryFields) {
        this.heap = vm.getHeap();
        this.scheduler = vm.getScheduler();
        this.clock = clock;
        this.reader = new ObjectReader(vm, values, libraryFields);
        this.dataAreas = vm.getDataAreas();
        this.occupancy = new OccupancyRecorder(heap);
        this.pathFormatter = new RootPathFormatter(vm);
        heap.addListener(this);
    }

    TraceValuePool getValuePool() {
        return values;
    }

    ObjectReader getObjectReader() {
        return reader;
    }

    void setTracking(boolean enabled) {
        if (enabled && !tracking) {
            occupancy.recordHeap(clock.getPosition(), collections.size());
        }
        tracking = enabled;
        heap.setObjectObserver(enabled ? this : null);
    }

    @Override
    public void onAllocate(int ref, Shape shape, SpaceDescriptor space) {
        usageChanged = true;
        occupancy.addObject(ref);
        if (byAddress.size() < MAX_TRACKED_OBJECTS) {
            byAddress.put(ref, new TrackedObject(ref, clock.getAllocation(), space, 0));
        }
    }

    private int getObjectId(int ref) {
        TrackedObject tracked = byAddress.computeIfAbsent(
                ref, _ -> new TrackedObject(ref, null, heap.getSpace(ref), ObjectLayout.getAge(heap.getMemory(), ref)));
        if (tracked.id == 0) {
            objectsById.add(new IdentifiedObject(
                    tracked,
                    reader.getClassOf(ref),
                    ObjectLayout.toBytes(heap.getSizeInWords(ref)),
                    clock.getPosition()));
            tracked.id = objectsById.size();
            liveObjects.add(tracked);
            dirtyObjects.add(tracked);
            if (reader.isLibraryContainer(reader.getClassOf(ref))) {
                libraryContainers.add(tracked);
            }
        }
        return tracked.id;
    }

    /**
     * Schedules the object that {@code value} references, if any, to be read again, because an instruction has used it.
     */
    void markDirty(int value) {
        if (value < 0) {
            dirtyObjects.add(objectsById.get(-value - 1).tracked());
        }
    }

    /**
     * Sets the top frame's root values, and requests a scan if a previous root is missing from {@code rootedValues}.
     */
    void updateFrameRoots(List<Integer> rootedValues) {
        scanRequested |= !rootedValues.containsAll(frameRoots);
        frameRoots = rootedValues;
    }

    /** Adds the references that a step wrote to the frame's roots. One that is dead at once may have been a root before. */
    void addFrameRoots(int[] writtenValues) {
        if (writtenValues.length > 0 && writtenValues[0] < 0) {
            frameRoots = Stream.concat(frameRoots.stream(), Stream.of(writtenValues[0]))
                    .toList();
        }
    }

    /** Call before the {@link #update} that precedes a step of {@code instruction}. */
    void beginStep(InstructionView instruction) {
        isColdInstruction = executionCounts.merge(instruction, 1, Integer::sum) <= COLD_EXECUTION_COUNT;
        if (!hasEventsAfterThrow) {
            // A handler runs next, so the state at this position is the one that it sees.
            throwPosition = TraceStep.NONE;
        }
    }

    /** Requests a scan, because an object may have become unreachable or been modified by library code. */
    void requestReachabilityScan() {
        containersChanged = true;
        scanRequested = true;
    }

    /**
     * Records the state in which an exception leaves a recorded frame. Library code may run before the next step, such
     * as the handler of uncaught exceptions; its allocations and collections must not appear before the exception.
     */
    void recordThrow() {
        if (throwPosition != clock.getPosition()) {
            recordUsage();
            readDirtyObjects();
            throwPosition = clock.getPosition();
            hasEventsAfterThrow = false;
        }
    }

    /** Returns the position at which to record an event that happens now. */
    private int claimEventPosition() {
        int position = clock.getPosition();
        hasEventsAfterThrow |= position == throwPosition;
        return position == throwPosition ? position + 1 : position;
    }

    /** Records the changes since the last call. If {@code isFinal} is true, it scans regardless of the budget. */
    void update(boolean isFinal) {
        if (usageChanged || scanRequested) {
            recordUsage();
        }
        scanBudget += SCAN_BUDGET_PER_STEP;
        long availableBudget = scanBudget + (isColdInstruction ? COLD_SCAN_OVERDRAFT : 0);
        if (isFinal || (scanRequested && (availableBudget >= scanCost || liveObjects.isEmpty()))) {
            scanRequested = false;
            scanReachability();
        } else if (containersChanged && libraryContainers.size() <= MAX_CONTAINER_READS) {
            dirtyObjects.addAll(libraryContainers);
        }
        containersChanged = false;
        readDirtyObjects();
        if (scans.isEmpty() || scans.getLast().current() == scanRequested) {
            scans.add(new HeapHistory.ScanState(claimEventPosition(), !scanRequested));
        }
    }

    private void recordUsage() {
        int position = claimEventPosition();
        if (usageChanged) {
            usageChanged = false;
            usage.add(new HeapHistory.Usage(position, heap.getUsage().spaces()));
            occupancy.flush(position);
        }
        List<DataAreas.Usage> current = dataAreas.getUsages();
        if (areas.isEmpty() || !areas.getLast().areas().equals(current)) {
            areas.add(new HeapHistory.AreaUsage(position, current));
        }
    }

    private void readDirtyObjects() {
        for (int reads = 0; reads < MAX_READS_PER_STEP && !dirtyObjects.isEmpty(); reads++) {
            TrackedObject tracked = dirtyObjects.iterator().next();
            dirtyObjects.remove(tracked);
            readContents(tracked);
        }
    }

    private void scanReachability() {
        if (liveObjects.isEmpty()) {
            return;
        }
        int position = claimEventPosition();
        RootPaths paths = new RootPaths(heap);
        BitSet addresses = new BitSet();
        // Reading an object can identify others, which are appended to objectsById.
        int identifiedCount = objectsById.size();
        List<TrackedObject> worklist = new ArrayList<>(liveObjects);
        for (int index = 0; index < worklist.size(); index++) {
            TrackedObject tracked = worklist.get(index);
            if (paths.isReachable(tracked.ref)) {
                // Reading a weak reference can make an object reachable again.
                tracked.unreachablePosition = TraceStep.NONE;
                addresses.set(tracked.ref);
                readContents(tracked);
            } else if (tracked.unreachablePosition == TraceStep.NONE) {
                tracked.unreachablePosition = position;
                recordRetainer(tracked, new Retainer(position, RetainerKind.UNREACHABLE, 0, List.of()));
            }
            while (identifiedCount < objectsById.size()) {
                worklist.add(objectsById.get(identifiedCount++).tracked());
            }
        }
        long stackSlots =
                scheduler.getThreads().stream().mapToLong(thread -> thread.fp).sum();
        scanCost = paths.getReachableCount() + (long) OBJECT_READ_COST * worklist.size() + STACK_SLOT_COST * stackSlots;
        paths.forEachPath(addresses::get, (path, ref) -> {
            scanCost += path.links().size();
            TrackedObject tracked = getTrackedObject(ref);
            recordRetainer(tracked, createRetainer(position, tracked, path));
        });
        scanBudget -= scanCost;
    }

    private TrackedObject getTrackedObject(int ref) {
        return Objects.requireNonNull(byAddress.get(ref));
    }

    private Retainer createRetainer(int position, TrackedObject target, RootPaths.Path path) {
        if (path.holder() != null) {
            return pathFormatter.createRetainer(position, 0, path);
        }
        TrackedObject referrer = getTrackedObject(path.links().getFirst().ref());
        return referrer.contents.getLast().values().contains(-target.id)
                ? new Retainer(position, RetainerKind.OBJECT, referrer.id, List.of())
                : pathFormatter.createRetainer(position, referrer.id, path);
    }

    private void recordRetainer(TrackedObject tracked, Retainer retainer) {
        Retainer last = tracked.retainers.isEmpty() ? null : tracked.retainers.getLast();
        if (last == null
                || !last.equals(
                        new Retainer(last.position(), retainer.kind(), retainer.objectId(), retainer.links()))) {
            tracked.retainers.add(retainer);
            scanBudget -= RETAINER_CHANGE_COST;
        }
    }

    private void readContents(TrackedObject tracked) {
        if (tracked.reclaimedIn == TraceStep.NONE) {
            int position = tracked.contents.isEmpty() ? clock.getPosition() : claimEventPosition();
            reader.readContents(tracked.ref, position).appendIfChanged(tracked.contents);
        }
    }

    @Override
    public void onMove(int from, int to, SpaceDescriptor space) {
        recordRelocation(from, to, null);
    }

    @Override
    public void onPromote(int from, int to, PromotionReason reason) {
        recordRelocation(from, to, reason);
    }

    private void recordRelocation(int from, int to, @Nullable PromotionReason reason) {
        TrackedObject tracked = byAddress.remove(from);
        if (tracked != null) {
            relocations.add(new Relocation(tracked, to, reason));
        }
    }

    @Override
    public void onReclaim(int ref) {
        TrackedObject tracked = byAddress.remove(ref);
        if (tracked != null) {
            tracked.reclaimedIn = collections.size();
            liveObjects.remove(tracked);
            libraryContainers.remove(tracked);
        }
    }

    @Override
    public void onCollectionEnd(CollectionReport report) {
        if (!tracking) {
            return;
        }
        for (Relocation relocation : relocations) {
            TrackedObject tracked = relocation.tracked();
            tracked.ref = relocation.newAddress();
            byAddress.put(tracked.ref, tracked);
            tracked.locations.add(new Location(
                    collections.size(),
                    heap.getSpace(tracked.ref),
                    tracked.ref,
                    ObjectLayout.getAge(heap.getMemory(), tracked.ref),
                    relocation.reason()));
        }
        relocations.clear();
        collections.add(new HeapHistory.Pause(claimEventPosition(), report));
        occupancy.recordHeap(claimEventPosition(), collections.size());
        requestReachabilityScan();
        usageChanged = true;
    }

    /** Whether the retainers describe the heap as it is now. */
    boolean isScanCurrent() {
        return tracking && !scanRequested;
    }

    int getAddress(int objectId) {
        return objectsById.get(objectId - 1).tracked().ref;
    }

    /** Passes the address and the latest retainer of each unreclaimed object that has one to {@code action}. */
    void forEachRetainer(ObjIntConsumer<Retainer> action) {
        liveObjects.stream()
                .filter(tracked -> !tracked.retainers.isEmpty())
                .forEach(tracked -> action.accept(tracked.retainers.getLast(), tracked.ref));
    }

    /** Whether the number of collections has reached {@code MAX_COLLECTIONS}, which ends the recording. */
    boolean isFull() {
        return collections.size() >= MAX_COLLECTIONS;
    }

    HeapHistory createHistory() {
        Map<String, Integer> counts = new HashMap<>();
        List<ObjectHistory> objects = new ArrayList<>();
        for (IdentifiedObject object : objectsById) {
            String type = SymbolFormatter.formatSimpleName(object.type());
            objects.add(createObjectHistory(object, type, type + "#" + counts.merge(type, 1, Integer::sum)));
        }
        return new HeapHistory(heap.getSpaces(), objects, collections, usage, occupancy.getHistory(), areas, scans);
    }

    private ObjectHistory createObjectHistory(IdentifiedObject object, String type, String name) {
        TrackedObject tracked = object.tracked();
        return new ObjectHistory(
                type,
                name,
                object.bytes(),
                object.visiblePosition(),
                tracked.allocation,
                tracked.locations,
                tracked.unreachablePosition,
                tracked.reclaimedIn,
                reader.getContentKind(object.type()),
                reader.getVisibleFields(object.type()).stream()
                        .map(GuestField::getName)
                        .toList(),
                tracked.contents,
                tracked.retainers);
    }
}
