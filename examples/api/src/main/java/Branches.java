import java.nio.file.Path;
import java.util.TreeMap;
import twinvm.workbench.*;

public class Branches {
    public static void main(String[] args) {
        var branches = new TreeMap<String, Long>();
        try (Program program = Program.open(Path.of(args[0]))) {
            Comparison comparison = new Workbench(program).arguments("100").observe(step -> {
                if (step.application() && step.category() == Category.BRANCH) {
                    branches.merge(step.configuration().label(), 1L, Long::sum);
                }
            }).compare();
            for (Run run : comparison.runs()) {
                String label = run.configuration().label();
                System.out.println(label + ": " + run.app().instructions() + " instructions, " + branches.get(label) + " branches");
            }
        }
    }
}
