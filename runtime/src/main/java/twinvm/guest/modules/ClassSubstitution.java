package twinvm.guest.modules;

import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.Class}, to compute its loader, module and protection domain on first use. */
public final class ClassSubstitution {
    @Alias
    private @Nullable ClassLoader classLoader;

    @Alias
    private @Nullable Module module;

    @Alias
    private Object @Nullable [] enumConstants;

    @Alias
    private @Nullable ProtectionDomain protectionDomain;

    @Alias
    private Object @Nullable [] signers;

    private Class<?> asClass() {
        return (Class<?>) (Object) this;
    }

    /** The index of the defining loader, as in {@link BuiltInLoaders}. */
    public native int getBuiltInLoaderIndex();

    /** Null for the JDK's classes, and for the application's until their loader has been created. */
    private native @Nullable ClassLoader findCreatedLoader();

    /** Null outside the boot layer. */
    public native @Nullable String getBootModuleName();

    @InterceptReads("classLoader")
    @Nullable
    ClassLoader getLoaderOnDemand() {
        if (classLoader == null) {
            int loaderIndex = getBuiltInLoaderIndex();
            if (loaderIndex != BuiltInLoaders.BOOT) {
                classLoader = BuiltInLoaders.get(loaderIndex);
            }
        }
        return classLoader;
    }

    @InterceptReads("module")
    Module getModuleOnDemand() {
        if (module == null) {
            module = asClass().isArray() ? asClass().getComponentType().getModule() : ModuleLookup.getModule(asClass());
        }
        return module;
    }

    @Substitute
    boolean desiredAssertionStatus() {
        return findCreatedLoader() == null ? desiredAssertionStatus0(asClass()) : getAssertionStatusFromLoader();
    }

    @Alias
    private static native boolean desiredAssertionStatus0(Class<?> type);

    @Original("desiredAssertionStatus")
    private native boolean getAssertionStatusFromLoader();

    /** The original calls {@code values()} by reflection, whose initialization takes longer than most programs run. */
    @Substitute
    Object @Nullable [] getEnumConstantsShared() {
        if (enumConstants == null && asClass().isEnum()) {
            enumConstants = invokeEnumValues();
        }
        return enumConstants;
    }

    private native Object @Nullable [] invokeEnumValues();

    @Substitute
    @Nullable
    Package getPackage() {
        if (getBuiltInLoaderIndex() > BuiltInLoaders.BOOT && !asClass().isArray()) {
            BuiltInLoaders.definePackageOf(asClass());
        }
        return getPackageFromLoader();
    }

    @Original("getPackage")
    private native @Nullable Package getPackageFromLoader();

    /**
     * The VM assigns no domain to the classes of the built-in loaders, so it is created here. A proxy class has none.
     */
    @InterceptReads("protectionDomain")
    private @Nullable ProtectionDomain getDomainOnDemand() {
        if (protectionDomain == null && asClass().isHidden() && asClass().getNestHost() != asClass()) {
            return ((ClassSubstitution) (Object) asClass().getNestHost())
                    .getDomainOnDemand(); // a lambda's class, which the VM generated
        }
        if (protectionDomain == null && getBuiltInLoaderIndex() > BuiltInLoaders.BOOT) {
            Class<?> type = asClass();
            if (type.isArray()) {
                return ((ClassSubstitution) (Object) type.getComponentType()).getDomainOnDemand();
            }
            if (getBootModuleName() != null || !type.getModule().isNamed()) {
                protectionDomain = BuiltInLoaders.createDomain(type);
            }
        }
        return protectionDomain;
    }

    @InterceptReads("signers")
    private Object @Nullable [] getSignersOnDemand() {
        ProtectionDomain domain = getBuiltInLoaderIndex() > BuiltInLoaders.BOOT ? getDomainOnDemand() : null;
        return signers != null || domain == null || domain.getCodeSource() == null
                ? signers
                : domain.getCodeSource().getCertificates();
    }
}
