package twinvm.translator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.dalvik.DalvikBackend;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaPrinter;
import twinvm.translator.ir.TargetInfo;
import twinvm.translator.opt.Pass;
import twinvm.translator.pipeline.TranslatorOptions;

/** The pipeline follows the limits and passes of a back end that differs from Dalvik in every choice. */
class BackendTest {
    private static final CompiledExample EXAMPLE = new CompiledExample("""
            class Example {
                int count;
                synchronized int locked() { return count; }
                static int callsLocked() { return new Example().locked(); }
                static int[][] matrix(int rows) {
                    try { return new int[rows][3]; } catch (NegativeArraySizeException e) { return null; }
                }
                static int literals(int x) { return x * 7 + 100; }
                static int[] table() { return new int[] {1, 2, 3, 4, 5}; }
                static void zeros(int[] ints, float[] floats, int i) { ints[i] = 0; floats[i] = 0f; }
            }
            """);

    /** Has {@code multianewarray} and synchronized methods, typed constants, 4-bit immediates and no array tables. */
    private static final class JvmLikeTarget implements TargetInfo {
        @Override
        public boolean hasMultiNewArray() {
            return true;
        }

        @Override
        public boolean hasSynchronizedMethods() {
            return true;
        }

        @Override
        public boolean hasUntypedConstants() {
            return false;
        }

        @Override
        public boolean canEncodeLiteral(int literal) {
            return literal >= -8 && literal < 8;
        }

        @Override
        public boolean needsConsecutiveRegisters(SsaInstruction instruction) {
            return false;
        }

        @Override
        public boolean canCreateFilledArray(Kind elementKind, int length) {
            return false;
        }

        @Override
        public boolean prefersArrayTable(int count, boolean canCreateFilled) {
            return false;
        }

        @Override
        public long getSwitchSize(long keyCount, long keySpan) {
            return 12 + 8 * keyCount;
        }

        @Override
        public int getComparisonSize(long constant) {
            return 5;
        }
    }

    /** Its generated code is the text of the SSA form. It supports the Dalvik back end's passes, and {@code ownPass}. */
    private record TextBackend(TargetInfo target, Pass ownPass) implements Backend<String> {
        @Override
        public TargetInfo getTargetInfo() {
            return target;
        }

        @Override
        public List<Pass> getPasses() {
            List<Pass> passes = new ArrayList<>(new DalvikBackend().getPasses());
            passes.add(ownPass);
            return passes;
        }

        @Override
        public List<Pass> getLateSchedule() {
            return List.of(Pass.USE_LITERALS, Pass.PLACE_CONSTANTS, ownPass);
        }

        @Override
        public String generateCode(SsaMethod method, Set<Pass> enabledPasses) {
            return new SsaPrinter(method).toText();
        }
    }

    @Test
    void multiNewArrayIsLoweredOnlyIfTargetLacksIt() {
        assertThat(translateForJvm("matrix"))
                .contains("new_multi_array", "[[I", "catch")
                .doesNotContain("new_array");
        assertThat(translateForDalvik("matrix")).contains("new_array").doesNotContain("new_multi_array");
    }

    @Test
    void synchronizedMethodIsLoweredOnlyIfTargetLacksIt() {
        assertThat(translateForJvm("locked")).doesNotContain("monitor");
        assertThat(translateForDalvik("locked")).contains("monitor_enter", "monitor_exit");
    }

    @Test
    void synchronizedMethodIsNotInlinedWithoutItsLock() {
        assertThat(translateForJvm("callsLocked")).contains("->locked()I");
    }

    @Test
    void immediateOperandsRespectTargetRange() {
        assertThat(translateForJvm("literals")).contains("#7", "constant 100");
        assertThat(translateForDalvik("literals")).contains("#7", "#100");
    }

    @Test
    void arrayTableIsUsedOnlyIfTargetPrefersIt() {
        assertThat(translateForJvm("table")).contains("array_store.int").doesNotContain("fill");
        assertThat(translateForDalvik("table")).contains("fill_array").doesNotContain("array_store");
    }

    @Test
    void constantsOfDifferentKindsAreSharedOnlyIfUntyped() {
        assertThat(translateForJvm("zeros")).contains("constant 0\n", "constant 0.0f");
        assertThat(translateForDalvik("zeros")).containsOnlyOnce("constant");
    }

    @Test
    void backendPassRunsUnlessDisabled() {
        List<String> visited = new ArrayList<>();
        Pass ownPass = new Pass("record-name", method -> visited.add(method.source.node().name));
        Backend<String> backend = new TextBackend(new JvmLikeTarget(), ownPass);

        EXAMPLE.translate("literals", backend, TranslatorOptions.FULL);
        EXAMPLE.translate("table", backend, TranslatorOptions.FULL.withPass(ownPass, false));

        assertThat(visited).containsExactly("literals");
    }

    private static String translateForJvm(String methodName) {
        return translate(methodName, new JvmLikeTarget());
    }

    private static String translateForDalvik(String methodName) {
        return translate(methodName, new DalvikBackend().getTargetInfo());
    }

    private static String translate(String methodName, TargetInfo target) {
        Backend<String> backend = new TextBackend(target, Pass.withoutTransform("unused"));
        return EXAMPLE.translate(methodName, backend, TranslatorOptions.FULL.withEscapeAnalysis(true));
    }
}
