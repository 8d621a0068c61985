package twinvm.runtime.substitutions;

/** The substitutions for booting, modules, built-in loaders and the rest of {@code java.lang}. */
final class BootSubstitutions {
    private BootSubstitutions() {}

    static void addTo(SubstitutionRegistry registry) {
        registry.addAlias("JdkAliases$JavaLangReflectAccess", "jdk/internal/access/JavaLangReflectAccess");
        registry.addAlias("JdkAliases$ReflectAccess", "java/lang/reflect/ReflectAccess");
        registry.addAlias("JdkAliases$JavaLangRefAccess", "jdk/internal/access/JavaLangRefAccess");
        registry.addAlias("JdkAliases$Unsafe", "jdk/internal/misc/Unsafe");
        registry.addAlias("JdkAliases$Reflection", "jdk/internal/reflect/Reflection");
        registry.addAlias("JdkAliases$Shutdown", "java/lang/Shutdown");
        registry.addAlias("JdkAliases$RootThreadGroup", "java/lang/ThreadGroup");
        registry.addAlias("JdkAliases$UrlClassPath", "jdk/internal/loader/URLClassPath");
        registry.addAlias("JdkAliases$Resource", "jdk/internal/loader/Resource");
        registry.addAlias("JdkAliases$ServiceProvider", "jdk/internal/module/ServicesCatalog$ServiceProvider");
        registry.addAlias("JdkAliases$ResolvedConfiguration", "java/lang/module/Configuration");
        registry.addAlias("JdkAliases$SystemLoader", "java/lang/ClassLoader");
        registry.addSubstitution("system/SystemSubstitution", "java/lang/System");
        registry.addSubstitution("system/SystemPropsSubstitution", "jdk/internal/util/SystemProps");
        registry.addSubstitution("lang/UnsafeConstantsSubstitution", "jdk/internal/misc/UnsafeConstants");
        registry.addSubstitution("lang/SharedSecretsSubstitution", "jdk/internal/access/SharedSecrets");
        registry.addSubstitution("system/VmSubstitution", "jdk/internal/misc/VM");
        registry.addSubstitution("lang/PerfCounterSubstitution", "jdk/internal/perf/PerfCounter");
        registry.addSubstitution("lang/BigDecimalSubstitution", "java/math/BigDecimal");
        registry.addSubstitution("system/StaticPropertySubstitution", "jdk/internal/util/StaticProperty");
        registry.addSubstitution("system/CharsetSubstitution", "java/nio/charset/Charset");
        registry.addSubstitution("lang/RuntimeSubstitution", "java/lang/Runtime");
        registry.addSubstitution("modules/ClassSubstitution", "java/lang/Class");
        registry.addSubstitution("modules/ContextLoaderSubstitution", "java/lang/Thread");
        registry.addSubstitution("lang/StackWalkerSubstitution", "java/lang/StackWalker");
        registry.addSubstitution("text/NumberFormatSubstitution", "java/text/NumberFormat");
        registry.addSubstitution("text/NumberSymbolsSubstitution", "java/text/DecimalFormatSymbols");
        registry.addSubstitution("text/LocaleProviderSubstitution", "java/util/spi/LocaleServiceProvider");
        registry.addAlias("text/LocaleProviderSubstitution$Tags", "sun/util/locale/provider/AvailableLanguageTags");
        registry.addSubstitution("modules/ModuleSubstitution", "java/lang/Module");
        registry.addSubstitution("modules/ModuleLayerSubstitution", "java/lang/ModuleLayer");
        registry.addSubstitution("modules/ClassLoaderSubstitution", "java/lang/ClassLoader");
        registry.addSubstitution("modules/ClassLoadersSubstitution", "jdk/internal/loader/ClassLoaders");
        registry.addSubstitution(
                "modules/ClassLoadersSubstitution$BootClassLoader", "jdk/internal/loader/ClassLoaders$BootClassLoader");
        registry.addAlias(
                "modules/ClassLoadersSubstitution$PlatformClassLoader",
                "jdk/internal/loader/ClassLoaders$PlatformClassLoader");
        registry.addAlias(
                "modules/ClassLoadersSubstitution$AppClassLoader", "jdk/internal/loader/ClassLoaders$AppClassLoader");
        registry.addSubstitution("modules/BuiltinLoaderSubstitution", "jdk/internal/loader/BuiltinClassLoader");
        registry.addSubstitution("modules/BootLoaderSubstitution", "jdk/internal/loader/BootLoader");
        registry.addSubstitution("modules/ServiceLoaderSubstitution", "java/util/ServiceLoader");
        registry.addSubstitution(
                "modules/ServiceLoaderSubstitution$ModuleServices",
                "java/util/ServiceLoader$ModuleServicesLookupIterator");
    }
}
