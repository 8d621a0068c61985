package twinvm.guest.lang;

import java.math.BigInteger;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.InterceptReads;

/**
 * Substitutes {@code java.math.BigDecimal}. JDK 25 fills a table up to 5<sup>65536</sup> in its initializer, which
 * takes 35 million instructions. The library computes any power that the table lacks, so a short table suffices.
 */
final class BigDecimalSubstitution {
    private static final int POWER_TABLE_LENGTH = 8;

    @Alias
    private static BigInteger[] FIVE_TO_2_TO;

    private BigDecimalSubstitution() {}

    @InterceptReads("FIVE_TO_2_TO")
    private static BigInteger[] getTruncatedPowerTable() {
        if (FIVE_TO_2_TO.length > POWER_TABLE_LENGTH) {
            FIVE_TO_2_TO = new BigInteger[POWER_TABLE_LENGTH];
        }
        return FIVE_TO_2_TO;
    }
}
