package twinvm.runtime.natives.threads;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.natives.NativeMethod;

/** The attributes of the operating system and compilation beans, which describe the host process. */
final class HostMetricsNatives {
    private final HostEnvironment hostEnvironment;

    HostMetricsNatives(HostEnvironment hostEnvironment) {
        this.hostEnvironment = hostEnvironment;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "getCommittedVirtualMemorySize" ->
                createLongGetter(OperatingSystemMXBean::getCommittedVirtualMemorySize);
            case "getTotalSwapSpaceSize" -> createLongGetter(OperatingSystemMXBean::getTotalSwapSpaceSize);
            case "getFreeSwapSpaceSize" -> createLongGetter(OperatingSystemMXBean::getFreeSwapSpaceSize);
            case "getTotalMemorySize" -> createLongGetter(OperatingSystemMXBean::getTotalMemorySize);
            case "getFreeMemorySize" -> createLongGetter(OperatingSystemMXBean::getFreeMemorySize);
            case "getProcessCpuTime" -> createLongGetter(OperatingSystemMXBean::getProcessCpuTime);
            case "getOpenFileDescriptorCount" ->
                createLongGetter(bean -> ((UnixOperatingSystemMXBean) bean).getOpenFileDescriptorCount());
            case "getMaxFileDescriptorCount" ->
                createLongGetter(bean -> ((UnixOperatingSystemMXBean) bean).getMaxFileDescriptorCount());
            case "getCpuLoad" -> createDoubleGetter(OperatingSystemMXBean::getCpuLoad);
            case "getProcessCpuLoad" -> createDoubleGetter(OperatingSystemMXBean::getProcessCpuLoad);
            case "getSystemLoadAverage" -> createDoubleGetter(OperatingSystemMXBean::getSystemLoadAverage);
            case "getTotalCompileTime" -> _ -> hostEnvironment.recordMeasurement(getCompilationMillis());
            // The host's bean has already applied the container's limits, so the guest needs no metrics of its own.
            case "initialize0", "metrics" -> NativeMethod.NO_OP;
            default -> null;
        };
    }

    private static long getCompilationMillis() {
        CompilationMXBean bean = ManagementFactory.getCompilationMXBean();
        return bean == null || !bean.isCompilationTimeMonitoringSupported() ? 0 : bean.getTotalCompilationTime();
    }

    private NativeMethod createLongGetter(ToLongFunction<OperatingSystemMXBean> attribute) {
        return _ -> {
            var bean = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
            return hostEnvironment.recordMeasurement(attribute.applyAsLong(bean));
        };
    }

    private NativeMethod createDoubleGetter(ToDoubleFunction<OperatingSystemMXBean> attribute) {
        return createLongGetter(bean -> Double.doubleToRawLongBits(attribute.applyAsDouble(bean)));
    }
}
