package twinvm.integration.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.Counts;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;

/** The totals of a run, against sums over the encodings and operand lists of the JVMS and of Dalvik. */
class FrameTrafficTest {
    /** A line is an instruction, then after the {@code #} its executions, bytes, frame reads and frame writes. */
    private static final String JVM_LISTING = """
            lconst_0       #    1 1 0 1
            lstore_1       #    1 1 1 1
            sipush 1000    #    1 3 0 1
            istore_3       #    1 1 1 1
            iload_3        # 1001 1 1 1
            ifle           # 1001 3 1 0
            lload_1        # 1000 1 1 1
            iload_3        # 1000 1 1 1
            invokestatic   # 1000 3 0 0
            lstore_1       # 1000 1 1 1
            iinc 3, -1     # 1000 3 1 1
            goto           # 1000 3 0 0
            return         #    1 1 0 0
            lload_0        # 1000 1 1 1
            iload_2        # 1000 1 1 1
            i2l            # 1000 1 1 1
            ladd           # 1000 1 2 1
            lreturn        # 1000 1 1 1
            """;

    private static final String JAVA_SOURCE = """
            public class Main {
                public static void main(String[] args) {
                    long sum = 0;
                    for (int i = 1000; i > 0; i--) {
                        sum = add(sum, i);
                    }
                }

                static long add(long sum, int value) {
                    return sum + value;
                }
            }""";

    /** A call copies each register that it lists, so both halves of a pair. */
    private static final String SMALI_SOURCE = """
            .class public LMain;
            .super Ljava/lang/Object;
            .method public static main([Ljava/lang/String;)V
            .locals 3
            const-wide/16 v0, 0                            #    1 4 0 1
            const/16 v2, 1000                              #    1 4 0 1
            :loop
            if-lez v2, :done                               # 1001 4 1 0
            invoke-static {v0, v1, v2}, LMain;->add(JI)J   # 1000 6 3 3
            move-result-wide v0                            # 1000 2 1 1
            add-int/lit8 v2, v2, -1                        # 1000 4 1 1
            goto :loop                                     # 1000 2 0 0
            :done
            filled-new-array {v2, v2}, [I                  #    1 6 2 1
            return-void                                    #    1 2 0 0
            .end method
            .method static add(JI)J
            .locals 2
            int-to-long v0, p2                             # 1000 2 1 1
            add-long/2addr v0, p0                          # 1000 2 2 1
            return-wide v0                                 # 1000 2 1 1
            .end method
            """;

    @ParameterizedTest
    @EnumSource(names = {"SWITCH", "INLINE"})
    void stackMachineTotalsMatchListing(Dispatch dispatch) {
        Guest guest = Guest.fromSource(JAVA_SOURCE);

        assertTotals(guest.run(Configuration.stack().with(dispatch)).run().app(), JVM_LISTING);
    }

    @ParameterizedTest
    @EnumSource(names = {"SWITCH", "INLINE"})
    void registerMachineTotalsMatchListing(Dispatch dispatch, @TempDir Path directory) throws IOException {
        Guest guest = Guest.fromFile(Files.writeString(directory.resolve("Main.smali"), SMALI_SOURCE));

        assertTotals(
                guest.run(Configuration.register(Optimisation.COPY).with(dispatch))
                        .run()
                        .app(),
                SMALI_SOURCE);
    }

    private static void assertTotals(Counts actual, String listing) {
        long[] expected = new long[4];
        listing.lines().filter(line -> line.contains("#")).forEach(line -> {
            long[] fields = Stream.of(line.split("# +")[1].split(" "))
                    .mapToLong(Long::parseLong)
                    .toArray();
            expected[0] += fields[0];
            for (int i = 1; i < fields.length; i++) {
                expected[i] += fields[0] * fields[i];
            }
        });

        assertThat(new long[] {actual.instructions(), actual.bytesFetched(), actual.frameReads(), actual.frameWrites()})
                .containsExactly(expected);
    }
}
