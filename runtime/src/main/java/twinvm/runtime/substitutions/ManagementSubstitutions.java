package twinvm.runtime.substitutions;

/** The substitutions for the platform beans. */
final class ManagementSubstitutions {
    private ManagementSubstitutions() {}

    static void addTo(SubstitutionRegistry registry) {
        registry.addAlias("threads/VmManagementSubstitutions$VmAlias", "jdk/internal/misc/VM");
        registry.addAlias("threads/ThreadMonitoring$ThreadInfoAlias", "java/lang/management/ThreadInfo");
        registry.addSubstitution("threads/VmManagementSubstitutions$VmManagement", "sun/management/VMManagementImpl");
        registry.addSubstitution("threads/ThreadBeanSubstitution", "sun/management/ThreadImpl");
        registry.addSubstitution("memory/ManagementFactorySubstitution", "java/lang/management/ManagementFactory");
    }
}
