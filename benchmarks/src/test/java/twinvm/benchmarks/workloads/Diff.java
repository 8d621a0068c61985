package twinvm.benchmarks.workloads;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.Patch;
import com.github.difflib.patch.PatchFailedException;
import java.util.ArrayList;
import java.util.List;
import twinvm.benchmarks.suite.Checksum;

/** java-diff-utils finds the differences between two texts and applies them as a patch. */
public final class Diff {
    private static final List<String> ORIGINAL =
            List.of(new Prose().fill("§\n", 1_000).split("\n"));

    private Diff() {}

    public static void main(String[] args) throws PatchFailedException {
        System.out.println(run());
    }

    public static long run() throws PatchFailedException {
        Prose prose = new Prose();
        List<String> revised = new ArrayList<>(ORIGINAL);
        for (int edit = 0; edit < 170; edit++) {
            revised.remove(prose.number(revised.size()));
            revised.add(prose.number(revised.size()), prose.word());
        }
        Patch<String> patch = DiffUtils.diff(ORIGINAL, revised);
        return Checksum.expect(
                1_178_208_133L,
                patch.getDeltas().size() * 31L + patch.applyTo(ORIGINAL).hashCode());
    }
}
