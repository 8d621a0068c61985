package twinvm.integration.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shark.CloseableHeapGraph;
import shark.GcRoot;
import shark.HeapObject;
import shark.HeapValue;
import shark.HprofHeapGraph;
import shark.HprofIndex;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;

/** Reads twinvm's heap dumps with Shark, the heap analyser of LeakCanary. */
class HeapDumpTest {
    private static final Guest LEAK = Guest.fromSource("""
            public class Main {
                static class Link {
                    Link next;
                    String label = "leak";
                    long number = -5_000_000_000L;
                    byte[] payload = new byte[100_000];
                }

                static Link chain;

                public static void main(String[] args) {
                    while (true) {
                        Link link = new Link();
                        link.next = chain;
                        chain = link;
                    }
                }
            }
            """);

    static List<Configuration> vms() {
        return Guest.listConfigurations();
    }

    @ParameterizedTest
    @MethodSource("vms")
    void hprofReaderFindsTheLeak(Configuration vm, @TempDir Path directory) throws IOException {
        Path file = directory.resolve("leak.hprof");
        Guest.Result result = LEAK.withFlags("-Xmx4m", "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=" + file)
                .run(vm);
        assertThat(result.out()).contains("Dumping heap to " + file, "Heap dump file created");
        assertThat(result.err()).startsWith("Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space");

        try (CloseableHeapGraph graph = HprofHeapGraph.Companion.openHeapGraph(
                file.toFile(), null, HprofIndex.Companion.defaultIndexedGcRootTags())) {
            int links = 0;
            HeapValue next = graph.findClassByName("Main").get("chain").getValue();
            for (; next.isNonNullReference(); links++) {
                HeapObject.HeapInstance link = next.getAsObject().getAsInstance();
                assertThat(getField(link, "label").readAsJavaString()).isEqualTo("leak");
                assertThat(getField(link, "number").getAsLong()).isEqualTo(-5_000_000_000L);
                assertThat(getField(link, "payload")
                                .getAsObject()
                                .getAsPrimitiveArray()
                                .readByteSize())
                        .isEqualTo(100_000);
                next = getField(link, "next");
            }
            assertThat(links).isBetween(35, 41);
            assertThat(graph.findClassByName("java.lang.ref.FinalReference")).isNotNull();
            assertThat(graph.getGcRoots())
                    .hasAtLeastOneElementOfType(GcRoot.ThreadObject.class)
                    .allMatch(root -> graph.objectExists(root.getId()));
        }
    }

    private static HeapValue getField(HeapObject.HeapInstance link, String name) {
        return link.get("Main$Link", name).getValue();
    }
}
