package twinvm.integration.memory;

import org.junit.jupiter.api.Test;
import twinvm.integration.Guest;

/** The beans of pools and collectors, with their notifications, against HotSpot's. */
class MemoryBeansTest {
    @Test
    void beansDescribeTheHeapAndNotifyListeners() {
        Guest.fromSource("""
                import com.sun.management.GarbageCollectionNotificationInfo;
                import com.sun.management.GcInfo;
                import java.lang.management.*;
                import java.util.*;
                import java.util.concurrent.*;
                import javax.management.*;
                import javax.management.openmbean.CompositeData;

                public class Main {
                    static final BlockingQueue<String> events = new LinkedBlockingQueue<>();
                    static Object kept;

                    static void printEvents(int count) throws Exception {
                        List<String> taken = new ArrayList<>();
                        while (taken.size() < count) {
                            taken.add(String.valueOf(events.poll(10, TimeUnit.SECONDS)));
                        }
                        Collections.sort(taken);
                        System.out.println(taken);
                    }

                    static void onCollection(Notification notification, Object handback) {
                        var info = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
                        GcInfo gc = info.getGcInfo();
                        events.add(notification.getSource() + " " + info.getGcAction() + " " + info.getGcCause()
                                + " " + gc.getId() + " " + gc.get("GcThreadCount") + " " + (gc.getDuration() >= 0)
                                + " " + gc.getMemoryUsageAfterGc().get("Eden Space")
                                + " " + Thread.currentThread().getName());
                    }

                    static void onThreshold(Notification notification, Object handback) {
                        var info = MemoryNotificationInfo.from((CompositeData) notification.getUserData());
                        events.add(notification.getType() + " " + info.getPoolName() + " " + info.getCount());
                    }

                    public static void main(String[] args) throws Exception {
                        Map<String, MemoryPoolMXBean> pools = new HashMap<>();
                        ManagementFactory.getMemoryPoolMXBeans().forEach(pool -> pools.put(pool.getName(), pool));
                        for (String name : List.of("Eden Space", "Survivor Space", "Tenured Gen", "Metaspace")) {
                            MemoryPoolMXBean pool = pools.get(name);
                            System.out.println(pool.getObjectName() + " " + pool.getType()
                                    + " " + new TreeSet<>(List.of(pool.getMemoryManagerNames()))
                                    + " " + pool.isUsageThresholdSupported() + " " + pool.getCollectionUsage()
                                    + " " + pool.getUsage().getInit() + " " + pool.getPeakUsage().getMax());
                        }
                        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
                        System.out.println(memory == ManagementFactory.getMemoryMXBean());
                        System.out.println(memory.getHeapMemoryUsage().getInit() + " " + memory.isVerbose());
                        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 100);

                        NotificationListener listener = Main::onCollection;
                        for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
                            System.out.println(List.of(collector.getMemoryPoolNames()) + " "
                                    + ((com.sun.management.GarbageCollectorMXBean) collector).getLastGcInfo());
                            ((NotificationEmitter) collector).addNotificationListener(listener, null, null);
                        }
                        System.gc();
                        printEvents(1);
                        for (int i = 0; i < 20; i++) {
                            kept = new byte[1 << 20];
                        }
                        printEvents(1);
                        for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
                            ((NotificationEmitter) collector).removeNotificationListener(listener);
                        }

                        ((NotificationEmitter) memory).addNotificationListener(Main::onThreshold, null, null);
                        MemoryPoolMXBean old = pools.get("Tenured Gen");
                        old.setUsageThreshold(15 << 20);
                        old.setCollectionUsageThreshold(15 << 20);
                        kept = new byte[17 << 20];
                        printEvents(1);
                        for (int i = 0; i < 2; i++) {
                            System.gc();
                            printEvents(1);
                        }
                        kept = null;
                        while (old.isUsageThresholdExceeded() || old.isCollectionUsageThresholdExceeded()) {
                            System.gc();
                            Thread.sleep(1);
                        }
                        System.out.println(old.getUsageThresholdCount() + " " + (old.getPeakUsage().getUsed() > 17 << 20));
                    }
                }
                """).withFlags("-Xms60m", "-Xmx60m", "-Xmn20m").assertSameAsHost();
    }
}
