package twinvm.workbench.run;

import java.security.cert.Certificate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import twinvm.runtime.classes.GuestClass;
import twinvm.workbench.program.ClassOrigin;

/**
 * Enforces sealed packages and signed jars for one VM, with the messages of the JDK's application loader. The first
 * class that is loaded from a package determines the package's sealing jar and its signers.
 */
final class PackageChecker {
    private final Map<String, Optional<String>> sealingJars = new HashMap<>();
    private final Map<String, Set<Certificate>> certificatesByPackage = new HashMap<>();

    /** Throws a {@link SecurityException} if the class {@code internalName} must not be loaded from {@code origin}. */
    void check(String internalName, ClassOrigin origin) {
        String packageName = GuestClass.getPackageName(internalName).replace('/', '.');
        if (!packageName.isEmpty()) {
            checkSealing(packageName, Optional.ofNullable(origin.sealingJar()));
        }
        Set<Certificate> certificates = origin.certificates().get();
        if (!certificatesByPackage
                .computeIfAbsent(packageName, _ -> certificates)
                .equals(certificates)) {
            throw new SecurityException("class \"" + internalName.replace('/', '.')
                    + "\"'s signer information does not match signer information of other classes in the same package");
        }
    }

    private void checkSealing(String packageName, Optional<String> sealingJar) {
        Optional<String> expected = sealingJars.computeIfAbsent(packageName, _ -> sealingJar);
        if (!expected.equals(sealingJar)) {
            throw new SecurityException(
                    expected.isPresent()
                            ? "sealing violation: package " + packageName + " is sealed"
                            : "sealing violation: can't seal package " + packageName + ": already defined");
        }
    }
}
