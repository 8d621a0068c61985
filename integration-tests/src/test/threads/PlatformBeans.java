import static java.lang.management.ManagementFactory.*;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Logger;
import javax.management.*;
import javax.management.openmbean.CompositeData;

/** Prints what the platform beans must report on any VM. */
public class PlatformBeans {
    static final Object MONITOR = new Object();
    static final ReentrantLock LOCK = new ReentrantLock();

    static synchronized void sleepThenBlock() {
        LOCK.lock();
        try {
            Thread.sleep(30);
            synchronized (LOCK) {
                enterMonitor();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void enterMonitor() {
        synchronized (MONITOR) {
            LOCK.unlock();
        }
    }

    static void checkThreads() throws Exception {
        var threads = (com.sun.management.ThreadMXBean) getThreadMXBean();
        System.out.println("same bean " + (threads == getPlatformMXBean(ThreadMXBean.class)));
        System.out.println("untimed " + threads.getThreadInfo(Thread.currentThread().threadId()).getBlockedTime());
        threads.setThreadContentionMonitoringEnabled(true);
        Thread worker = new Thread(PlatformBeans::sleepThenBlock);
        synchronized (MONITOR) {
            worker.start();
            while (worker.getState() != Thread.State.BLOCKED) Thread.sleep(5);
            Thread.sleep(300);
            ThreadInfo info = threads.getThreadInfo(new long[] {worker.threadId()}, true, true)[0];
            System.out.println("blocked " + info.getBlockedCount() + " " + (info.getBlockedTime() >= 250));
            System.out.println("waited " + info.getWaitedCount() + " " + (info.getWaitedTime() >= 25));
            System.out.println("owner " + info.getLockOwnerName() + ", holds " + info.getLockedSynchronizers().length);
            for (MonitorInfo monitor : info.getLockedMonitors()) {
                System.out.println(monitor.getClassName() + " in " + monitor.getLockedStackFrame().getMethodName());
            }
            for (MonitorInfo monitor : threads.dumpAllThreads(true, false)[0].getLockedMonitors()) {
                System.out.println(monitor.getClassName() + " in " + monitor.getLockedStackFrame().getMethodName());
            }
            long cpuNanos = threads.getThreadCpuTime(new long[] {worker.threadId()})[0];
            Thread.sleep(50);
            System.out.println("idle " + (threads.getThreadCpuTime(worker.threadId()) - cpuNanos < 25_000_000));
        }
        worker.join();
        for (long end = threads.getCurrentThreadCpuTime() + 20_000_000; threads.getCurrentThreadCpuTime() < end; ) {}
        System.out.println("ended " + threads.getThreadCpuTime(worker.threadId()) + " " + threads.getThreadInfo(worker.threadId()));
        System.out.println("peak " + (threads.getPeakThreadCount() > threads.getThreadCount()));
        threads.resetPeakThreadCount();
        System.out.println("reset " + (threads.getPeakThreadCount() - threads.getThreadCount()));
        threads.setThreadCpuTimeEnabled(false);
        System.out.println("disabled " + threads.getCurrentThreadCpuTime() + " " + threads.isThreadCpuTimeEnabled());
    }

    static void checkOtherBeans() {
        var system = (com.sun.management.OperatingSystemMXBean) getOperatingSystemMXBean();
        System.out.println("system " + (system instanceof UnixOperatingSystemMXBean) + (system.getTotalMemorySize() > 0)
                + (system.getProcessCpuTime() > 0) + (system.getCpuLoad() <= 1));
        System.out.println("compiler " + (getCompilationMXBean().getTotalCompilationTime() >= 0));
        try {
            getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class).getVMOption("Missing");
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        for (BufferPoolMXBean pool : getPlatformMXBeans(BufferPoolMXBean.class)) {
            if (pool.getName().equals("direct")) System.out.println("direct " + (pool.getTotalCapacity() >= buffer.capacity()));
        }
        Logger logger = Logger.getLogger("beans");
        getPlatformMXBean(PlatformLoggingMXBean.class).setLoggerLevel("beans", "FINE");
        System.out.println("logger " + logger.getLevel());
    }

    static void checkServer() throws Exception {
        MBeanServer server = getPlatformMBeanServer();
        for (String type : List.of("ClassLoading", "Compilation", "Memory", "OperatingSystem", "Runtime", "Threading")) {
            ObjectName name = new ObjectName("java.lang:type=" + type);
            Set<String> unreadable = new TreeSet<>();
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (JMRuntimeException e) {
                    unreadable.add(attribute.getName() + " " + e.getCause());
                }
            }
            System.out.println(type + " " + server.getMBeanInfo(name).getAttributes().length + " " + unreadable);
        }
        System.out.println(new TreeSet<>(server.queryNames(new ObjectName("java.nio:*"), null)));
        Object[] arguments = {Thread.currentThread().threadId()};
        var data = (CompositeData) server.invoke(new ObjectName(THREAD_MXBEAN_NAME), "getThreadInfo", arguments, new String[] {"long"});
        System.out.println("operation " + ThreadInfo.from(data).getThreadName());
        System.out.println("proxy " + (getPlatformMXBean(server, RuntimeMXBean.class).getPid() == ProcessHandle.current().pid()));
        server.addNotificationListener(
                MBeanServerDelegate.DELEGATE_NAME, (notification, _) -> System.out.println(notification.getType()), null, null);
        server.registerMBean(new javax.management.timer.Timer(), new ObjectName("test:type=Timer"));
    }

    public static void main(String[] args) throws Exception {
        checkThreads();
        checkOtherBeans();
        checkServer();
    }
}
