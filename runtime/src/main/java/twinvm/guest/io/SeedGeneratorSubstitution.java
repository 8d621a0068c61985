package twinvm.guest.io;

import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code sun.security.provider.SeedGenerator}, which would otherwise gather entropy from thread timing and
 * network interfaces.
 */
final class SeedGeneratorSubstitution {
    private static final int SHA1_BYTES = 20;

    private SeedGeneratorSubstitution() {}

    @Substitute("<clinit>")
    static void skipInitializer() {}

    @Substitute
    static void generateSeed(byte[] result) {
        System.arraycopy(HostCalls.generateRandomBytes(result.length), 0, result, 0, result.length);
    }

    @Substitute
    static byte[] getSystemEntropy() {
        return HostCalls.generateRandomBytes(SHA1_BYTES);
    }
}
