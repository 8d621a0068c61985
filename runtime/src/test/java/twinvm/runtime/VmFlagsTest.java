package twinvm.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import twinvm.runtime.flags.InvalidFlagException;
import twinvm.runtime.gc.CollectorConfiguration;
import twinvm.runtime.heap.HeapUsage;
import twinvm.runtime.management.options.MemoryOptions;

class VmFlagsTest {
    private static MemoryOptions parse(String flags) {
        VmOptions options = new VmOptions();
        VmFlags.apply(List.of(flags.split(" ")), options);
        return options.memory;
    }

    /** The figures are {@code totalMemory} and {@code maxMemory} from {@code java -XX:+UseSerialGC} on JDK 25. */
    @ParameterizedTest
    @CsvSource(textBlock = """
        -Xms20m -Xmx20m -Xmn10m, 19922944, 19922944
        -Xmx2m, 2031616, 2031616
        -Xmx3m, 4063232, 4063232
        -Xmx8m, 8126464, 8126464
        -Xms4m -Xmx64m, 4063232, 64880640
        -Xms10m -Xmx100m -XX:NewRatio=3, 10223616, 102236160
        -Xms16m -Xmx32m -XX:SurvivorRatio=2, 15400960, 30801920
        -Xms16m -Xmx64m -XX:NewSize=4m -XX:MaxNewSize=8m, 16384000, 66322432
        -Xms16m -Xmx64m -XX:NewSize=12m, 15532032, 64880640
        -Xms16m -Xmx64m -XX:MaxNewSize=2m, 16580608, 66912256
        -Xms30m -Xmx30m -XX:MaxNewSize=20m, 29360128, 29360128
        -Xms30m -Xmx30m -XX:NewSize=4m, 31064064, 31064064
        -Xms30m -Xmx30m -XX:NewSize=4m -XX:MaxNewSize=20m, 31064064, 31064064
        -Xms2m -Xmx1g, 1966080, 1037959168
        -Xms15m -Xmx15m -Xmn5m, 16252928, 16252928
        -Xmx20m -Xmn1m, 20905984, 20905984
        -Xms8m -Xmx64m -XX:MaxNewSize=60m, 7995392, 60817408
        -Xmx40m -XX:NewSize=4m, 41549824, 41549824
        -XX:MaxRAM=200m, 8126464, 101384192
        -XX:MaxRAM=1g -XX:MaxRAMPercentage=10, 16252928, 127729664
        -XX:MaxRAM=1g -XX:InitialRAMPercentage=50.0, 259522560, 259522560
        """)
    void heapSizesMatchHotSpot(String flags, long total, long max) {
        HeapUsage usage = parse(flags).heap.createHeap().getUsage();
        assertThat(List.of(usage.capacity(), usage.maximum())).containsExactly(total, max);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-XX:+UseSerialGC -XX:-UseG1GC -XX:+UseCompressedOops -XX:MaxGCPauseMillis=200 -XX:-UseTLAB",
                "-Xint -Xmixed -Xbatch -Xshare:off -Xverify:none -XX:-TieredCompilation -XX:TieredStopAtLevel=1",
                "-XX:+UnlockDiagnosticVMOptions -XX:-OmitStackTraceInFastThrow -XX:ReservedCodeCacheSize=64m",
                "-XX:HeapDumpPath=unused -XX:+PrintGCTimeStamps -XX:+PrintGCDateStamps -XX:MaxRAMPercentage=25",
                "-XX:+Nonsense -Xnonsense -XX:+UseConcMarkSweepGC -XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+NeverTenure -XX:MaxTenuringThreshold=15"
            })
    void noOpFlagsLeaveTheDefaultSizes(String flags) {
        assertThat(parse(flags).heap).isEqualTo(new MemoryOptions().heap);
    }

    @Test
    void oversizedYoungGenerationIsClampedWithAWarning() {
        MemoryOptions options = parse("-Xmx8m -Xmn16m");
        assertThat(options.heap.collector().getMaxBytes()).isEqualTo(8 << 20);
        assertThat(options.warnings).singleElement().asString().startsWith("-Xmn16m is equal to or greater than");
    }

    /** The lines are those of {@code java} with the same flags. */
    @Test
    void flagsArePrintedInHotSpotsFormat() {
        List<String> report = parse("-Xmx20m -Xss1m -XX:+PrintFlagsFinal -XX:+PrintCommandLineFlags").flagReport;
        assertThat(report.getFirst())
                .startsWith("-XX:InitialHeapSize=20971520 -XX:MaxHeapSize=20971520 -XX:+PrintCommandLineFlags ")
                .endsWith(" -XX:ThreadStackSize=1024 -XX:+UseCompressedOops -XX:+UseSerialGC ");
        assertThat(report)
                .contains(
                        "[Global flags]",
                        "   size_t MaxHeapSize" + " ".repeat(30) + "= 20971520" + " ".repeat(34)
                                + "{product} {command line}",
                        "   size_t MaxNewSize" + " ".repeat(31) + "= 6946816" + " ".repeat(35)
                                + "{product} {ergonomic}");
    }

    @Test
    void flagOfAnotherCollectorIsRejectedUnlessTheSelectedOneTakesIt() {
        assertThat(parse("--heap=dalvik -Xmx8m").heap.collector().getMaxBytes()).isEqualTo(8 << 20);
        assertThatThrownBy(() -> parse("--heap=dalvik -XX:+UseSerialGC"))
                .hasMessage("-XX:+UseSerialGC: this flag requires --heap serial");
    }

    @Test
    void threadStackSizeIsInKilobytes() {
        assertThat(parse("-XX:ThreadStackSize=256").stackBytes).isEqualTo(256 << 10);
    }

    @Test
    void lastOfARepeatedFlagWins() {
        assertThat(parse("-Xmx1 -Xmx8M -XX:MaxHeapSize=16384K").heap.collector().getMaxBytes())
                .isEqualTo(16 << 20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        -Xmx1 | -Xmx1: too small; the minimum is 2m
        -Xmx | -Xmx: expected a size
        -Xmx8mb | -Xmx8mb: expected a size
        -Xmx-8m | -Xmx-8m: expected a size
        -Xmx9999999999g | -Xmx9999999999g: too large; the maximum is 4g
        -Xms16m -Xmx8m | -Xms16m: larger than the maximum set by -Xmx8m
        -XX:ThreadStackSize=256 -Xss1m | -Xss1m: -XX:ThreadStackSize=256 sets this too
        -Xss1k | -Xss1k: too small
        -XX:+Nonsense | -XX:+Nonsense: unrecognized VM option
        -XX:Nonsense=1 | -XX:Nonsense=1: unrecognized VM option
        -XX: | -XX:: unrecognized VM option
        -X | -X: unrecognized VM option
        -verbose:jni | -verbose:jni: unrecognized VM option
        -XX:NewRatio=0 | -XX:NewRatio=0: expected a whole number from 1
        -XX:+NewRatio | -XX:+NewRatio: expected a whole number
        -XX:PrintGC=1 | -XX:PrintGC=1: this is a switch
        -XX:MaxTenuringThreshold=17 | -XX:MaxTenuringThreshold=17: expected a whole number from 0 to 16
        -XX:+UseG1GC | -XX:+UseG1GC: twinvm does not have this collector
        -XX:-UseSerialGC | -XX:-UseSerialGC: Serial is the default collector
        -XX:MaxPermSize=8m -XX:MetaspaceSize=1m | -XX:MetaspaceSize=1m: the method area is either
        -XX:MinHeapFreeRatio=80 | -XX:MinHeapFreeRatio=80: larger than MaxHeapFreeRatio
        -XX:MaxHeapFreeRatio=30 | -XX:MaxHeapFreeRatio=30: expected a whole number from 40
        -XX:MaxRAMPercentage=101 | -XX:MaxRAMPercentage=101: expected a percentage
        -XX:MaxRAM=64g | -XX:MaxRAM=64g: this gives a heap larger
        -XX:-UseCompressedOops | -XX:-UseCompressedOops: a reference always takes 4 bytes
        -XX:-CompactStrings | -XX:-CompactStrings: unrecognized VM option
        -XX:UseTLAB=1 | -XX:UseTLAB=1: this is a switch
        -XX:TieredStopAtLevel=x | -XX:TieredStopAtLevel=x: expected
        -XX:+IgnoreUnrecognizedVMOptions -XX:+UseG1GC | -XX:+UseG1GC: twinvm does not have this collector
        --heap=g1 | --heap=g1: expected serial or dalvik
        --large-heap | --large-heap: this flag requires --heap dalvik
        -Ddalvik.vm.heapsize=8m | -Ddalvik.vm.heapsize=8m: this flag requires --heap dalvik
        --heap=dalvik -Xmn1m | -Xmn1m: this flag requires --heap serial
        --max-stack-memory=512k | --max-stack-memory=512k: too small; the minimum is 1m
        -Xlog:safepoint | -Xlog:safepoint: twinvm logs nothing for 'safepoint'
        -Xlog:gc=loud | -Xlog:gc=loud: 'loud' is not one of
        -Xlog:gc::colour | -Xlog:gc::colour: 'colour' is not one of
        -Xlog:gc:gc.log::files=5 | -Xlog:gc:gc.log::files=5: the output options are
        -Xlog:gc:stdout::filecount=5 | -Xlog:gc:stdout::filecount=5: only a file
        """)
    void invalidFlagIsRejectedByName(String flags, String message) {
        assertThatThrownBy(() -> parse(flags))
                .isInstanceOf(InvalidFlagException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void defaultHeapIsFixedAt48MegabytesAndOneGigabyte() {
        CollectorConfiguration collector = new MemoryOptions().heap.collector();
        assertThat(List.of(collector.getInitialBytes(), collector.getMaxBytes()))
                .containsExactly(48L << 20, 1L << 30);
    }
}
