package twinvm.guest.memory;

import java.lang.management.GarbageCollectorMXBean;
import java.util.ArrayList;
import java.util.List;
import twinvm.guest.memory.MemoryBeanSubstitutions.ExtendedCollector;
import twinvm.guest.memory.MemoryBeanSubstitutions.Sensor;

/** Delivers the notifications of collectors and pools. It starts with the first listener or threshold. */
final class NotificationThread implements Runnable {
    /** What {@link #awaitNotification} returns for a collection. Any other result is a sensor's index. */
    private static final int COLLECTION = -1;

    private static final List<Sensor> SENSORS = new ArrayList<>();
    private static boolean started;

    private NotificationThread() {}

    private static synchronized void ensureStarted() {
        if (!started) {
            ThreadGroup system = Thread.currentThread().getThreadGroup();
            while (system.getParent() != null) {
                system = system.getParent();
            }
            Thread thread = new Thread(system, new NotificationThread(), "Notification Thread", 0, false);
            thread.setDaemon(true);
            thread.start();
            started = true;
        }
    }

    static synchronized void addSensor(String pool, boolean afterCollection, Sensor sensor) {
        ensureStarted();
        SENSORS.add(sensor);
        registerSensor(pool, afterCollection, SENSORS.size() - 1);
    }

    private static synchronized Sensor getSensor(int index) {
        return SENSORS.get(index);
    }

    static void setCollectorEnabled(String collector, boolean enabled) {
        ensureStarted();
        setNotificationEnabled(collector, enabled);
    }

    @Override
    public void run() {
        while (true) {
            try {
                int source = awaitNotification();
                if (source == COLLECTION) {
                    notifyCollection();
                } else {
                    notifySensor(getSensor(source));
                }
            } catch (OutOfMemoryError _) {
                // The failed allocation has queued more collections, whose delivery would fail in turn.
                discardCollections();
            } catch (RuntimeException | Error e) {
                e.printStackTrace();
            }
        }
    }

    private static void notifyCollection() {
        String[] texts = getTexts();
        for (GarbageCollectorMXBean bean : MemoryBeanSubstitutions.Helper.getGarbageCollectorMXBeans()) {
            if (bean.getName().equals(texts[0])) {
                ExtendedCollector collector = (ExtendedCollector) (Object) bean;
                collector.createGCNotification(
                        System.currentTimeMillis(),
                        texts[0],
                        texts[1],
                        texts[2],
                        collector.getGcInfoBuilder().createInfo(getValues()));
            }
        }
    }

    private static void notifySensor(Sensor sensor) {
        long[] usage = getValues();
        if (usage.length == 0) {
            sensor.clear();
        } else {
            sensor.trigger(1, MemoryQueries.toUsage(usage, 0));
        }
    }

    /** A threshold of 0 turns the pool's sensor off. */
    static native void setThreshold(String pool, boolean afterCollection, long bytes);

    private static native void registerSensor(String pool, boolean afterCollection, int index);

    private static native void setNotificationEnabled(String collector, boolean enabled);

    /** Blocks until there is a notification, which the next two methods then describe. */
    private static native int awaitNotification();

    /** A collection's collector, action and cause. */
    private static native String[] getTexts();

    /** A collection as {@link MemoryQueries#getLastCollection} has it; a sensor's usage, or nothing if it clears. */
    private static native long[] getValues();

    private static native void discardCollections();
}
