package twinvm.runtime.substitutions;

/** The substitutions for reflection, method handles and user class loaders. */
final class LinkingSubstitutions {
    private LinkingSubstitutions() {}

    static void addTo(SubstitutionRegistry registry) {
        registry.addSubstitution("linking/ClassDefinitionSubstitution", "java/lang/ClassLoader");
        registry.addSubstitution("linking/ForNameSubstitution", "java/lang/Class");
        registry.addAlias("invoke/BootstrapCalls$MethodHandleNativesAlias", "java/lang/invoke/MethodHandleNatives");
        registry.addAlias("invoke/BootstrapCalls$CallSiteAlias", "java/lang/invoke/CallSite");
        registry.addAlias("invoke/BootstrapCalls$ConstantBootstrapsAlias", "java/lang/invoke/ConstantBootstraps");
        registry.addSubstitution("invoke/BootstrapCalls$MemberNameSubstitution", "java/lang/invoke/MemberName");
        registry.addSubstitution("invoke/BootstrapCalls$VarHandleSubstitution", "java/lang/invoke/VarHandle");

        registry.addAlias("reflect/ReflectionAliases$MethodAccessor", "jdk/internal/reflect/MethodAccessor");
        registry.addAlias("reflect/ReflectionAliases$ConstructorAccessor", "jdk/internal/reflect/ConstructorAccessor");
        registry.addAlias("reflect/ReflectionAliases$FieldAccessor", "jdk/internal/reflect/FieldAccessor");
        registry.addAlias("reflect/ReflectionAliases$RootConstructor", "java/lang/reflect/Constructor");
        registry.addAlias("reflect/ReflectionAliases$TrustedField", "java/lang/reflect/Field");
        registry.addAlias("reflect/ReflectionAliases$Unsafe", "jdk/internal/misc/Unsafe");
        registry.addAlias("reflect/ReflectionAliases$RootMethod", "java/lang/reflect/Method");
        registry.addAlias("reflect/ReflectionAliases$ValueConversions", "sun/invoke/util/ValueConversions");
        registry.addAlias(
                "reflect/ReflectionAliases$FailingConstructorAccessor",
                "jdk/internal/reflect/InstantiationExceptionConstructorAccessorImpl");
        registry.addSubstitution(
                "reflect/MethodAccessorSubstitution", "jdk/internal/reflect/DirectMethodHandleAccessor");
        registry.addSubstitution(
                "reflect/ConstructorAccessorSubstitution", "jdk/internal/reflect/DirectConstructorHandleAccessor");
        registry.addSubstitution("reflect/ReflectionFactorySubstitution", "jdk/internal/reflect/ReflectionFactory");
        registry.addSubstitution("reflect/ArraySubstitution", "java/lang/reflect/Array");
    }
}
