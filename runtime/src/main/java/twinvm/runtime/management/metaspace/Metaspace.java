package twinvm.runtime.management.metaspace;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.HiddenClassData;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.flags.ByteSizes;
import twinvm.runtime.gc.GcLog;
import twinvm.runtime.heap.CollectionListener;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.RootSource;
import twinvm.runtime.heap.RootVisitor;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.heap.UnloadableRoots;
import twinvm.runtime.logging.LogTopic;
import twinvm.runtime.logging.UnifiedLog;
import twinvm.runtime.management.options.MemoryOptions;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Restart;
import twinvm.runtime.threads.SourcePosition;
import twinvm.runtime.trap.GuestFault;

/**
 * Memory accounting for the method area, as Metaspace or as Java 7's permanent generation: it charges for each class,
 * triggers a full collection at a threshold, and unloads the classes of unreachable loaders.
 *
 * <p>The boot loader's classes are not charged, like those that HotSpot maps from its shared archive. Its weak hidden
 * classes, such as lambda forms, are: a program can define any number of them.
 */
public final class Metaspace implements MethodArea.Accounting, CollectionListener {
    // The overhead beyond the class file: roughly HotSpot's structures for a class, a method and a field.
    private static final int CLASS_BYTES = 600;
    private static final int METHOD_BYTES = 150;
    private static final int FIELD_BYTES = 16;

    /** HotSpot's {@code MinMetaspaceFreeRatio}. */
    private static final int MIN_FREE_PERCENT = 40;

    private static final long COMMIT_GRANULE_BYTES = 64 * 1024;

    private final Heap heap;
    private final MethodArea methodArea;
    private final Supplier<List<GuestThread>> threads;
    private final MemoryOptions options;
    private final UnifiedLog log;
    private final Set<GuestClass> runningClasses = new HashSet<>();

    private long usedBytes;
    private long sharedBytes;
    private int classCount;
    private int sharedClassCount;
    private int unloadedClassCount;
    private int unloadableGroupCount;
    private boolean needsPurge;
    /** Exceeding this triggers a collection. */
    private long thresholdBytes;
    /** The number of collections run for the class whose definition is being retried. */
    private int attemptCount;

    private Metaspace(
            Heap heap,
            MethodArea methodArea,
            Supplier<List<GuestThread>> threads,
            MemoryOptions options,
            UnifiedLog log) {
        this.heap = heap;
        this.methodArea = methodArea;
        this.threads = threads;
        this.options = options;
        this.log = log;
        thresholdBytes = options.metaspaceBytes;
    }

    /**
     * Starts accounting for {@code methodArea}. Call it before the first class is loaded.
     *
     * @param threads supplies the threads whose frames keep classes loaded; it is called only in collections
     */
    public static Metaspace install(
            Heap heap,
            MethodArea methodArea,
            Supplier<List<GuestThread>> threads,
            MemoryOptions options,
            UnifiedLog log) {
        Metaspace metaspace = new Metaspace(heap, methodArea, threads, options, log);
        methodArea.setAccounting(metaspace);
        heap.addListener(metaspace);
        return metaspace;
    }

    public GcLog.MetaspaceUsage getUsage() {
        return new GcLog.MetaspaceUsage(getTitle(), usedBytes, getCommittedBytes());
    }

    /** {@code Metaspace} or {@code PermGen}. */
    public String getTitle() {
        return options.permGen ? "PermGen" : "Metaspace";
    }

    public long getUsedBytes() {
        return usedBytes;
    }

    public long getCommittedBytes() {
        return alignToGranule(usedBytes);
    }

    /** The limit, or {@link MemoryOptions#UNLIMITED}. */
    public long getMaxBytes() {
        return options.maxMetaspaceBytes;
    }

    /** The classes that count against the limit. */
    public int getClassCount() {
        return classCount;
    }

    public int getUnloadedClassCount() {
        return unloadedClassCount;
    }

    public int getSharedClassCount() {
        return sharedClassCount;
    }

    public long getSharedBytes() {
        return sharedBytes;
    }

    /** Rounds {@code bytes} up to the unit in which HotSpot commits Metaspace. */
    public static long alignToGranule(long bytes) {
        return ByteSizes.alignUp(bytes, COMMIT_GRANULE_BYTES);
    }

    private static long estimateBytes(ClassDefinition definition) {
        return CLASS_BYTES
                + definition.getSizeInBytes()
                + (long) METHOD_BYTES * definition.getNode().methods.size()
                + (long) FIELD_BYTES * definition.getNode().fields.size();
    }

    @Override
    public void reserveSpace(ClassLoaderData loader, ClassDefinition definition, boolean isWeak) {
        long requiredBytes = usedBytes + estimateBytes(definition);
        if (loader.getKind() == ClassLoaderData.Kind.BOOT && !isWeak) {
            return;
        }
        boolean overLimit = requiredBytes > getMaxBytes();
        if (unloadableGroupCount > 0
                && (attemptCount == 0 ? requiredBytes > thresholdBytes : attemptCount == 1 && overLimit)) {
            throw Restart.withAction(this::collectMetadata);
        }
        attemptCount = 0;
        if (overLimit) {
            throw new GuestFault(OutOfMemoryError.class, options.permGen ? "PermGen space" : "Metaspace");
        }
    }

    private void collectMetadata() {
        heap.collectFull(attemptCount++ == 0 ? GcCause.METADATA_THRESHOLD : GcCause.METADATA_LAST_RESORT);
    }

    @Override
    public void onClassDefined(GuestClass type) {
        if (type.getLoader().getKind() == ClassLoaderData.Kind.BOOT && type.getHiddenData() == null) {
            sharedClassCount++;
            sharedBytes += estimateBytes(type.getDefinition());
        } else {
            classCount++;
            usedBytes += estimateBytes(type.getDefinition());
        }
        if (log.isEnabled(LogTopic.CLASS_LOAD)) {
            log.print(
                    LogTopic.CLASS_LOAD,
                    "%s source: %s",
                    type.getJavaName(),
                    type.getDefinition().getLocation());
        }
    }

    @Override
    public void onCreated(ClassLoaderData loader) {
        heap.addUnloadableRoots(new ClassRoots(
                loader, loader.getDefinedClasses(), () -> loader.getObject().ref, () -> methodArea.unload(loader)));
    }

    @Override
    public void onCreated(HiddenClassData data) {
        heap.addUnloadableRoots(
                new ClassRoots(data, data.getClasses(), data::getMirror, () -> methodArea.unload(data)));
    }

    /** A running method keeps its class loaded, even if the class has no instances. */
    @Override
    public void onCollectionStart(int number, GcCause cause, boolean isMinor) {
        if (isMinor || unloadableGroupCount == 0) {
            return;
        }
        for (GuestThread thread : threads.get()) {
            if (thread.hasFrames()) {
                FrameCursor frames = new FrameCursor(thread);
                do {
                    runningClasses.add(frames.getCode().getMethod().getOwner());
                    for (SourcePosition position : frames.getCode().getSourcePositions(frames.getPc())) {
                        runningClasses.add(position.method().getOwner());
                    }
                } while (frames.moveToCaller());
            }
        }
    }

    @Override
    public void onCollectionEnd(CollectionReport report) {
        if (!report.isMinor()) {
            runningClasses.clear();
            if (needsPurge) {
                needsPurge = false;
                methodArea.purgeUnloadedClasses();
            }
            long desiredBytes = Math.max(options.metaspaceBytes, usedBytes * 100 / (100 - MIN_FREE_PERCENT));
            thresholdBytes = Math.min(getMaxBytes(), alignToGranule(desiredBytes + 1));
        }
    }

    /** The statics and constants of classes that are unloaded together: a user's loader's, or one weak hidden class's. */
    private final class ClassRoots implements UnloadableRoots {
        private final RootSource roots;
        private final List<GuestClass> members;
        private final IntSupplier owner;
        private final Runnable release;

        ClassRoots(RootSource roots, List<GuestClass> members, IntSupplier owner, Runnable release) {
            this.roots = roots;
            this.members = members;
            this.owner = owner;
            this.release = release;
            unloadableGroupCount++;
        }

        @Override
        public void visitRoots(RootVisitor visitor) {
            roots.visitRoots(visitor);
        }

        @Override
        public int getOwner() {
            return owner.getAsInt();
        }

        @Override
        public boolean isInUse(Predicate<Shape> hasLiveObjects) {
            for (GuestClass type : members) {
                if (hasLiveObjects.test(type.getLayout().getShape())
                        || hasLiveObjects.test(type.getLayout().getStaticsShape())
                        || runningClasses.contains(type)) {
                    return true;
                }
            }
            // The owner is 0 between the definition of a hidden class and the allocation of its mirror.
            return getOwner() == 0 || !options.classUnloading;
        }

        @Override
        public void unload() {
            for (GuestClass type : members) {
                if (!type.isArray() && !type.isUnloaded()) {
                    classCount--;
                    unloadedClassCount++;
                    usedBytes -= estimateBytes(type.getDefinition());
                    log.print(LogTopic.CLASS_UNLOAD, "unloading class %s 0x%016x", type.getJavaName(), type.getId());
                }
            }
            unloadableGroupCount--;
            needsPurge = true;
            release.run();
        }
    }
}
