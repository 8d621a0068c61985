package twinvm.integration.translator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import twinvm.integration.Guest;
import twinvm.integration.MachineMatrix;

/** A method with more registers, constants and code than one byte can address, on each machine of the matrix. */
class LargeMethodTest {
    private static final int VARIABLE_COUNT = 300;

    @Test
    void behavesAsOnHotSpot() {
        Guest guest = Guest.fromSource("""
                public class Main {
                    static long identity(long value) { return value; }

                    public static void main(String[] args) {
                        %s
                        long sum = 0;
                        for (int round = 0; round < 3; round++) {
                            try {
                                %s
                                System.gc();
                                sum /= round - 1;
                            } catch (ArithmeticException e) {
                                sum += n299 + ((String) s299).length();
                            }
                        }
                        System.out.println(sum + " " + s0 + s150 + s299);
                    }
                }""".formatted(
                        repeatStatement("long n# = identity(#); Object s# = new String(\"text #\");"),
                        repeatStatement("n# = identity(n# * 31 + sum); sum ^= n# + ((String) s#).length();")));
        String expected = guest.runOnHost().out();

        for (MachineMatrix.Setting setting : MachineMatrix.selectSettings(0, 3)) {
            Guest.Result result =
                    guest.withFlags(setting.withFlags("-XX:+VerifyTranslation")).run(setting.configuration());
            assertThat(result.out())
                    .as("%s: %s", setting, result.err())
                    .isEqualTo(expected)
                    .contains("text 299");
        }
    }

    private static String repeatStatement(String template) {
        return IntStream.range(0, VARIABLE_COUNT)
                .mapToObj(index -> template.replace("#", Integer.toString(index)))
                .collect(Collectors.joining("\n"));
    }
}
