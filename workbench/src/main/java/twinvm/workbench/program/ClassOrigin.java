package twinvm.workbench.program;

import java.security.cert.Certificate;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a class loader must know about the jar of a class to enforce sealing and signatures.
 *
 * @param sealingJar the path of the jar, if its manifest seals the package of the class; otherwise null
 * @param certificates verifies the class file against the jar's signatures, and returns the certificates of its signers.
 *     It throws a {@link SecurityException} if a digest does not match.
 */
public record ClassOrigin(@Nullable String sealingJar, Supplier<Set<Certificate>> certificates) {
    /** The origin of a class in a directory. */
    static final ClassOrigin UNRESTRICTED = new ClassOrigin(null, Set::of);
}
