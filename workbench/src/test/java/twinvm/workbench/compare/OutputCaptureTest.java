package twinvm.workbench.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import twinvm.workbench.compare.OutputCapture.Difference;

class OutputCaptureTest {
    private static final String THREE_MEGABYTES = "123456789\n".repeat(330_000);

    @Test
    void equalOutputIsIndependentOfWriteSizes() {
        OutputCapture inPieces = captureText(0, "12345");
        byte[] rest = THREE_MEGABYTES.substring(5).getBytes(StandardCharsets.UTF_8);
        inPieces.write(rest, 0, rest.length);

        assertThat(inPieces.findFirstDifferingBlock(captureText(0, THREE_MEGABYTES)))
                .isEmpty();
        assertThat(inPieces.toOutput().lines()).isEqualTo(330_000);
        assertThat(inPieces.toOutput().head()).hasSize(1 << 20);
    }

    @Test
    void differenceInLaterBlockIsFoundByRetainingIt() {
        String one = THREE_MEGABYTES + "left\n";
        String other = THREE_MEGABYTES + "right\n";

        int block = captureText(0, one)
                .findFirstDifferingBlock(captureText(0, other))
                .orElseThrow();

        assertThat(captureText(block, one).findDifference(captureText(block, other)))
                .isEqualTo(new Difference(330_001, "left", "right"));
    }

    @Test
    void truncatedOutputIsReported() {
        assertThat(captureText(0, "a\n").findDifference(captureText(0, "a\nb\n")))
                .isEqualTo(new Difference(2, null, "b"));
        assertThat(captureText(0, "a").findDifference(captureText(0, "a\n")))
                .isEqualTo(new Difference(1, "a (the output ends here)", "a"));
    }

    private static OutputCapture captureText(int retainedBlock, String text) {
        OutputCapture capture = new OutputCapture(retainedBlock, StandardCharsets.UTF_8);
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        capture.write(bytes, 0, bytes.length);
        return capture;
    }
}
