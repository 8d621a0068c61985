package twinvm.runtime.substitutions;

/** The substitutions for references, explicit collection and the memory beans. */
final class MemorySubstitutions {
    private MemorySubstitutions() {}

    static void addTo(SubstitutionRegistry registry) {
        registry.addAlias("memory/SharedSecretsAlias", "jdk/internal/access/SharedSecrets");
        registry.addAlias("memory/SharedSecretsAlias$JavaLangAccess", "jdk/internal/access/JavaLangAccess");
        registry.addSubstitution("memory/ReferenceSubstitution", "java/lang/ref/Reference");
        registry.addSubstitution("memory/ReferenceSubstitution$Access", "java/lang/ref/Reference$1");
        registry.addSubstitution("memory/ExplicitGcSubstitution", "java/lang/Runtime");

        registry.addAlias("memory/MemoryBeanSubstitutions$Helper", "sun/management/ManagementFactoryHelper");
        registry.addAlias("memory/MemoryBeanSubstitutions$Sensor", "sun/management/Sensor");
        registry.addAlias("memory/MemoryBeanSubstitutions$Info", "com/sun/management/GcInfo");
        registry.addSubstitution("memory/MemoryBeanSubstitutions$Memory", "sun/management/MemoryImpl");
        registry.addSubstitution("memory/MemoryBeanSubstitutions$Pool", "sun/management/MemoryPoolImpl");
        registry.addSubstitution("memory/MemoryBeanSubstitutions$Manager", "sun/management/MemoryManagerImpl");
        registry.addSubstitution("memory/MemoryBeanSubstitutions$Collector", "sun/management/GarbageCollectorImpl");
        registry.addSubstitution(
                "memory/MemoryBeanSubstitutions$ExtendedCollector",
                "com/sun/management/internal/GarbageCollectorExtImpl");
        registry.addSubstitution(
                "memory/MemoryBeanSubstitutions$InfoBuilder", "com/sun/management/internal/GcInfoBuilder");
        registry.addSubstitution("memory/MemoryBeanSubstitutions$ClassLoading", "sun/management/ClassLoadingImpl");
        registry.addSubstitution("memory/MemoryBeanSubstitutions$VmManagement", "sun/management/VMManagementImpl");
    }
}
