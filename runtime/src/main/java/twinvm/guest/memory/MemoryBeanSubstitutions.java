package twinvm.guest.memory;

import com.sun.management.GcInfo;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/** Supplies the natives of the library's own memory and class-loading beans, from {@link MemoryQueries}. */
final class MemoryBeanSubstitutions {
    private MemoryBeanSubstitutions() {}

    /** {@code sun.management.ManagementFactoryHelper}. */
    static final class Helper {
        private Helper() {}

        static native MemoryMXBean getMemoryMXBean();

        static native ClassLoadingMXBean getClassLoadingMXBean();

        static native List<MemoryPoolMXBean> getMemoryPoolMXBeans();

        static native List<GarbageCollectorMXBean> getGarbageCollectorMXBeans();

        static native List<MemoryManagerMXBean> getMemoryManagerMXBeans();

        static native MemoryPoolMXBean createMemoryPool(
                String name, boolean isHeap, long usageThreshold, long collectionThreshold);

        static native MemoryManagerMXBean createMemoryManager(String name);
    }

    /** {@code sun.management.Sensor}. */
    static final class Sensor {
        native void trigger(int increment, MemoryUsage usage);

        native void clear();
    }

    /** {@code com.sun.management.GcInfo}, for its private constructor. */
    static final class Info {
        Info(
                InfoBuilder builder,
                long id,
                long start,
                long end,
                MemoryUsage[] before,
                MemoryUsage[] after,
                Object[] attributes) {}
    }

    /** Substitutes {@code sun.management.MemoryImpl}. */
    static final class Memory {
        private static final long UNSUPPORTED = -1;

        @Substitute
        static MemoryPoolMXBean[] getMemoryPools0() {
            String[] names = MemoryQueries.getPoolNames();
            MemoryPoolMXBean[] beans = new MemoryPoolMXBean[names.length];
            for (int i = 0; i < names.length; i++) {
                boolean isHeap = MemoryQueries.isHeap(names[i]);
                long usageThreshold = MemoryQueries.supportsUsageThreshold(names[i]) ? 0 : UNSUPPORTED;
                beans[i] = Helper.createMemoryPool(names[i], isHeap, usageThreshold, isHeap ? 0 : UNSUPPORTED);
            }
            return beans;
        }

        @Substitute
        static MemoryManagerMXBean[] getMemoryManagers0() {
            String[] names = MemoryQueries.getManagerNames();
            MemoryManagerMXBean[] beans = new MemoryManagerMXBean[names.length];
            for (int i = 0; i < names.length; i++) {
                beans[i] = MemoryQueries.isCollector(names[i])
                        ? ExtendedCollector.createGarbageCollector(names[i], "")
                        : Helper.createMemoryManager(names[i]);
            }
            return beans;
        }

        @Substitute
        MemoryUsage getMemoryUsage0(boolean heap) {
            return MemoryQueries.toUsage(heap ? MemoryQueries.getHeapUsage() : MemoryQueries.getNonHeapUsage(), 0);
        }

        @Substitute
        int getObjectPendingFinalizationCount() {
            return MemoryQueries.getPendingFinalizerCount();
        }

        @Substitute
        void setVerboseGC(boolean verbose) {
            MemoryQueries.setVerbose(true, verbose);
        }
    }

    /** Substitutes {@code sun.management.MemoryPoolImpl}. */
    static final class Pool {
        @Alias
        native String getName();

        @Substitute
        MemoryUsage getUsage0() {
            return MemoryQueries.toUsage(MemoryQueries.getUsage(getName()), 0);
        }

        @Substitute
        MemoryUsage getPeakUsage0() {
            return MemoryQueries.toUsage(MemoryQueries.getPeakUsage(getName()), 0);
        }

        @Substitute
        void resetPeakUsage0() {
            MemoryQueries.resetPeakUsage(getName());
        }

        @Substitute
        @Nullable
        MemoryUsage getCollectionUsage0() {
            return MemoryQueries.isHeap(getName())
                    ? MemoryQueries.toUsage(MemoryQueries.getCollectionUsage(getName()), 0)
                    : null;
        }

        @Substitute
        MemoryManagerMXBean[] getMemoryManagers0() {
            List<MemoryManagerMXBean> beans = new ArrayList<>();
            for (MemoryManagerMXBean manager : Helper.getMemoryManagerMXBeans()) {
                if (MemoryQueries.managesPool(manager.getName(), getName())) {
                    beans.add(manager);
                }
            }
            return beans.toArray(new MemoryManagerMXBean[0]);
        }

        @Substitute
        void setPoolUsageSensor(Sensor sensor) {
            NotificationThread.addSensor(getName(), false, sensor);
        }

        @Substitute
        void setPoolCollectionSensor(Sensor sensor) {
            NotificationThread.addSensor(getName(), true, sensor);
        }

        @Substitute
        void setUsageThreshold0(long previous, long threshold) {
            NotificationThread.setThreshold(getName(), false, threshold);
        }

        @Substitute
        void setCollectionThreshold0(long previous, long threshold) {
            NotificationThread.setThreshold(getName(), true, threshold);
        }
    }

    /** Substitutes {@code sun.management.MemoryManagerImpl}. */
    static final class Manager {
        @Alias
        native String getName();

        @Substitute
        MemoryPoolMXBean[] getMemoryPools0() {
            List<MemoryPoolMXBean> beans = new ArrayList<>();
            for (MemoryPoolMXBean pool : Helper.getMemoryPoolMXBeans()) {
                if (MemoryQueries.managesPool(getName(), pool.getName())) {
                    beans.add(pool);
                }
            }
            return beans.toArray(new MemoryPoolMXBean[0]);
        }
    }

    /** Substitutes {@code sun.management.GarbageCollectorImpl}. */
    static final class Collector {
        @Alias
        native String getName();

        @Substitute
        long getCollectionCount() {
            return MemoryQueries.getCollectionCount(getName());
        }

        @Substitute
        long getCollectionTime() {
            return MemoryQueries.getCollectionMillis(getName());
        }
    }

    /** Substitutes {@code com.sun.management.internal.GarbageCollectorExtImpl}. */
    static final class ExtendedCollector {
        @Alias
        static native GarbageCollectorMXBean createGarbageCollector(String name, String type);

        @Alias
        native InfoBuilder getGcInfoBuilder();

        @Alias
        native void createGCNotification(long timestamp, String name, String action, String cause, GcInfo info);

        @Substitute
        void setNotificationEnabled(com.sun.management.GarbageCollectorMXBean collector, boolean enabled) {
            NotificationThread.setCollectorEnabled(collector.getName(), enabled);
        }
    }

    /** Substitutes {@code com.sun.management.internal.GcInfoBuilder}. HotSpot's only extra attribute is a thread count. */
    static final class InfoBuilder {
        private static final int HEADER_LENGTH = 3;

        @Substitute
        int getNumGcExtAttributes(GarbageCollectorMXBean collector) {
            return 1;
        }

        @Substitute
        void fillGcAttributeInfo(
                GarbageCollectorMXBean collector, int count, String[] names, char[] types, String[] descriptions) {
            names[0] = "GcThreadCount";
            types[0] = 'I';
            descriptions[0] = "Number of GC threads";
        }

        @Substitute
        @Nullable
        GcInfo getLastGcInfo0(
                GarbageCollectorMXBean collector,
                int attributeCount,
                Object[] attributes,
                char[] types,
                MemoryUsage[] before,
                MemoryUsage[] after) {
            long[] values = MemoryQueries.getLastCollection(collector.getName());
            return values == null ? null : createInfo(values);
        }

        /** {@code values} has the form of {@link MemoryQueries#getLastCollection}. */
        GcInfo createInfo(long[] values) {
            int poolCount = (values.length - HEADER_LENGTH) / (2 * MemoryQueries.USAGE_LENGTH);
            MemoryUsage[] before = new MemoryUsage[poolCount];
            MemoryUsage[] after = new MemoryUsage[poolCount];
            for (int pool = 0; pool < poolCount; pool++) {
                int offset = HEADER_LENGTH + 2 * pool * MemoryQueries.USAGE_LENGTH;
                before[pool] = MemoryQueries.toUsage(values, offset);
                after[pool] = MemoryQueries.toUsage(values, offset + MemoryQueries.USAGE_LENGTH);
            }
            return (GcInfo) (Object) new Info(this, values[0], values[1], values[2], before, after, new Object[] {1});
        }
    }

    /** Substitutes {@code sun.management.ClassLoadingImpl}. */
    static final class ClassLoading {
        private ClassLoading() {}

        @Substitute
        static void setVerboseClass(boolean verbose) {
            MemoryQueries.setVerbose(false, verbose);
        }
    }

    /** Substitutes {@code sun.management.VMManagementImpl}. */
    static final class VmManagement {
        @Substitute
        long getTotalClassCount() {
            return MemoryQueries.getTotalClassCount();
        }

        @Substitute
        long getUnloadedClassCount() {
            return MemoryQueries.getUnloadedClassCount();
        }

        @Substitute
        boolean getVerboseGC() {
            return MemoryQueries.isVerbose(true);
        }

        @Substitute
        boolean getVerboseClass() {
            return MemoryQueries.isVerbose(false);
        }
    }
}
