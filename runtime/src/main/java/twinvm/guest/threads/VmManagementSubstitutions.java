package twinvm.guest.threads;

import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/** Substitutes the HotSpot natives under the JDK's beans for threads, the runtime and the operating system. */
final class VmManagementSubstitutions {
    private VmManagementSubstitutions() {}

    /** An alias of {@code jdk.internal.misc.VM}. */
    static final class VmAlias {
        private VmAlias() {}

        static native String[] getRuntimeArguments();
    }

    /** Substitutes {@code sun.management.VMManagementImpl}. */
    static final class VmManagement {
        @Alias
        private static boolean currentThreadCpuTimeSupport;

        @Alias
        private static boolean otherThreadCpuTimeSupport;

        @Alias
        private static boolean threadContentionMonitoringSupport;

        @Alias
        private static boolean compTimeMonitoringSupport;

        @Alias
        private static boolean threadAllocatedMemorySupport;

        @Alias
        private static boolean objectMonitorUsageSupport;

        @Alias
        private static boolean synchronizerUsageSupport;

        @Substitute
        static String getVersion0() {
            return "4.0";
        }

        @Substitute
        static void initOptionalSupportFields() {
            currentThreadCpuTimeSupport = true;
            otherThreadCpuTimeSupport = true;
            threadContentionMonitoringSupport = true;
            compTimeMonitoringSupport = true;
            threadAllocatedMemorySupport = true;
            objectMonitorUsageSupport = true;
            synchronizerUsageSupport = true;
        }

        @Substitute
        boolean isThreadCpuTimeEnabled() {
            return !ThreadMonitoring.cpuTimeDisabled;
        }

        @Substitute
        boolean isThreadContentionMonitoringEnabled() {
            return ThreadMonitoring.isContentionTimed();
        }

        @Substitute
        boolean isThreadAllocatedMemoryEnabled() {
            return !ThreadMonitoring.allocatedMemoryDisabled;
        }

        @Substitute
        String getCompilerName() {
            return "twinvm";
        }

        @Substitute
        int getProcessId() {
            return (int) ProcessHandle.current().pid();
        }

        @Substitute
        String getVmId() {
            return getProcessId() + "@localhost";
        }

        @Substitute
        String[] getVmArguments0() {
            return VmAlias.getRuntimeArguments();
        }

        @Substitute
        long getStartupTime() {
            return ThreadMonitoring.getStartMillis();
        }

        @Substitute
        long getUptime0() {
            return System.currentTimeMillis() - ThreadMonitoring.getStartMillis();
        }

        @Substitute
        int getAvailableProcessors() {
            return Runtime.getRuntime().availableProcessors();
        }

        @Substitute
        long getTotalThreadCount() {
            return ThreadMonitoring.getStartedCount();
        }

        @Substitute
        int getPeakThreadCount() {
            return ThreadMonitoring.getPeakCount();
        }

        @Substitute
        int getLiveThreadCount() {
            return ThreadSubstitution.getThreads().length;
        }

        @Substitute
        int getDaemonThreadCount() {
            int daemons = 0;
            for (Thread thread : ThreadSubstitution.getThreads()) {
                daemons += thread.isDaemon() ? 1 : 0;
            }
            return daemons;
        }
    }
}
