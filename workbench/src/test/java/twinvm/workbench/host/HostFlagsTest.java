package twinvm.workbench.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class HostFlagsTest {
    private static final List<String> FLAGS =
            List.of("-Dk=v", "-Xmx8m", "-ea:p...", "-Xlog:gc", "-Xss1m", "--seed=1", "-XX:+DropDeadReferences");

    @Test
    void hostRunGetsNeitherLoggingNorTwinvmFlags() {
        assertThat(HostFlags.selectCompatibleFlags(FLAGS)).containsExactly("-Dk=v", "-Xmx8m", "-ea:p...", "-Xss1m");
    }

    @Test
    void peerGetsNoHeapFlags() {
        assertThat(HostFlags.selectBehaviourFlags(FLAGS)).containsExactly("-Dk=v", "-ea:p...", "-Xss1m");
    }
}
