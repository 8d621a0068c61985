package twinvm.translator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import twinvm.translator.pipeline.TranslatorOptions;

/**
 * The accesses that {@code full} must preserve, although no single-threaded run of these classes would detect their
 * removal.
 */
class MemoryModelTest {
    private static final CompiledExample EXAMPLE = new CompiledExample("""
            class Other {
                static final int[] TABLE = {};
                int field;
            }

            class Example {
                static int counter;
                static int total;
                final int fixed = hashCode();
                volatile int ready;
                int plain;
                boolean stop;

                int plainTwice() { return plain + plain; }
                int volatileTwice() { return ready + ready; }
                int acrossVolatileRead() { return plain + ready + plain; }
                int acrossForeignRead(Other other) { return plain + other.field + plain; }
                int acrossInitialiser() { return plain + Other.TABLE.length + plain; }
                int acrossLock(Object lock) { int before = plain; synchronized (lock) { return before + plain; } }
                int acrossOverridableCall() { return plain + plainTwice() + plain; }
                int acrossPrivateCall() { return plain + harmless() + plain; }
                int finalAcrossCall() { return fixed + hashCode() + fixed; }
                int finalAcrossLock(Object lock) { int before = fixed; synchronized (lock) { return before + fixed; } }
                int finalAcrossReflection(java.lang.reflect.Field field) throws Exception {
                    int before = fixed;
                    field.setInt(this, 1);
                    return before + fixed;
                }
                int staticAcrossStore() { int before = counter; total = 1; return before + counter; }
                void deadStore() { plain = 1; plain = 2; }
                void unusedCallAndObject() { harmless(); new Other(); }
                float plusZero(float x) { return x + 0f; }
                private int harmless() { return 1; }

                int waitsForOwnField() { int spins = 0; while (!stop) { spins++; } return spins; }
                int waitsForElement(int[] flags) { int spins = 0; while (flags[0] == 0) { spins++; } return spins; }
                int countsOverForeignField(Other other, int n) { int sum = 0; while (n-- > 0) { sum += other.field; } return sum; }
                int countsOverOwnField(int n) { int sum = 0; while (n-- > 0) { sum += plain; } return sum; }
            }
            """);

    @ParameterizedTest(name = "{0} keeps {2} of {1}")
    @CsvSource(textBlock = """
            plainTwice,            ->plain:,   1
            volatileTwice,         ->ready,   2
            acrossVolatileRead,    ->plain:,   2
            acrossForeignRead,     ->plain:,   2
            acrossInitialiser,     ->plain:,   2
            acrossLock,            ->plain:,   2
            acrossOverridableCall, ->plain:,   2
            acrossPrivateCall,     ->plain:,   1
            finalAcrossCall,       ->fixed,   2
            finalAcrossLock,       ->fixed,   1
            finalAcrossReflection, ->fixed,   2
            staticAcrossStore,     ->counter, 2
            deadStore,             iput,      2
            unusedCallAndObject,   invoke,    2
            plusZero,              add-float, 1
            """)
    void preservesObservableInstructions(String method, String text, int count) {
        assertThat(translateToListing(method))
                .filteredOn(line -> line.contains(text))
                .hasSize(count);
    }

    @ParameterizedTest(name = "{0} reloads: {2}")
    @CsvSource(textBlock = """
            waitsForOwnField,       iget, true
            waitsForElement,        aget, true
            countsOverForeignField, iget, true
            countsOverOwnField,     iget, false
            """)
    void reloadsInSpinLoopsAndForPossiblyVolatileFields(String method, String load, boolean reloads) {
        List<String> lines = translateToListing(method);

        boolean inLoop = lines.stream()
                .filter(line -> line.contains(load))
                .anyMatch(line -> lines.stream().anyMatch(jump -> jumpsBackOver(jump, parseAddress(line))));

        assertThat(inLoop).as(String.join("\n", lines)).isEqualTo(reloads);
    }

    private static boolean jumpsBackOver(String line, int address) {
        int arrow = line.indexOf(" -> ");
        return arrow >= 0 && parseAddress(line) > address && Integer.parseInt(line.substring(arrow + 4)) <= address;
    }

    private static int parseAddress(String line) {
        return Integer.parseInt(line.substring(0, line.indexOf(':')).strip());
    }

    private static List<String> translateToListing(String method) {
        return GoldenListing.of(EXAMPLE.translate(method, TranslatorOptions.FULL));
    }
}
