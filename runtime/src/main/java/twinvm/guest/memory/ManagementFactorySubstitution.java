package twinvm.guest.memory;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.management.ManagementFactory} to find the memory beans without loading every provider. */
final class ManagementFactorySubstitution {
    private ManagementFactorySubstitution() {}

    @Substitute
    public static MemoryMXBean getMemoryMXBean() {
        return MemoryBeanSubstitutions.Helper.getMemoryMXBean();
    }

    @Substitute
    public static ClassLoadingMXBean getClassLoadingMXBean() {
        return MemoryBeanSubstitutions.Helper.getClassLoadingMXBean();
    }

    @Substitute
    public static List<MemoryPoolMXBean> getMemoryPoolMXBeans() {
        return MemoryBeanSubstitutions.Helper.getMemoryPoolMXBeans();
    }

    @Substitute
    public static List<GarbageCollectorMXBean> getGarbageCollectorMXBeans() {
        return MemoryBeanSubstitutions.Helper.getGarbageCollectorMXBeans();
    }

    @Substitute
    public static List<MemoryManagerMXBean> getMemoryManagerMXBeans() {
        return MemoryBeanSubstitutions.Helper.getMemoryManagerMXBeans();
    }
}
