package twinvm.guest.lang;

import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code jdk.internal.misc.UnsafeConstants}, whose fields HotSpot fills. */
final class UnsafeConstantsSubstitution {
    @Alias
    static int ADDRESS_SIZE0;

    @Alias
    static int PAGE_SIZE;

    @Alias
    static boolean UNALIGNED_ACCESS;

    private UnsafeConstantsSubstitution() {}

    @Substitute("<clinit>")
    static void initialize() {
        ADDRESS_SIZE0 = Long.BYTES;
        PAGE_SIZE = 4096;
        UNALIGNED_ACCESS = true;
    }
}
