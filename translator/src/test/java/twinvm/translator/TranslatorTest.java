package twinvm.translator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.backend.VariableLocation;
import twinvm.translator.backend.dalvik.TranslatedMethod;
import twinvm.translator.pipeline.StageObserver;
import twinvm.translator.pipeline.Translator;
import twinvm.translator.pipeline.TranslatorOptions;

class TranslatorTest {
    private static final TranslatorOptions FULL = TranslatorOptions.FULL;
    private static final CompiledExample EXAMPLE = new CompiledExample("""
            class Example {
                int work() {
                    int x = 1;
                    int y = 2;
                    int z = (x + y) * 10;
                    return z;
                }

                static int forwards(int a, int b, int c, int d, int e, int f) {
                    return forwards(a, b, c, d, e, f + 1);
                }

                static int divides(int a, int b) {
                    return new Fraction(a, b).value();
                }

                record Fraction(int above, int below) {
                    int value() {
                        return above / below;
                    }
                }
            }
            """);

    @Test
    void eachLevelReducesInstructionCount() {
        assertThat(translateWork(TranslatorOptions.NAIVE)).hasSize(12);
        assertThat(translateWork(TranslatorOptions.COPY)).hasSize(5);
        assertThat(translateWork(FULL)).hasSize(2);
    }

    @Test
    void fullWithEveryPassDisabledEqualsNaive() {
        TranslatorOptions options = FULL;
        for (String name : Translator.getPassNames()) {
            options = options.withPass(CompiledExample.getPass(name), false);
        }

        assertThat(translateWork(options)).isEqualTo(translateWork(TranslatorOptions.NAIVE));
    }

    @Test
    void rangeCallNeedsNoArgumentMoves() {
        assertThat(GoldenListing.of(EXAMPLE.translate("forwards", FULL)))
                .hasSize(4)
                .noneMatch(line -> line.contains("move v"));
    }

    @Test
    void copyLevelReportsVariableLocations() {
        TranslatedMethod work = EXAMPLE.translate("work", TranslatorOptions.COPY);

        assertThat(work.getVariables())
                .extracting(
                        VariableLocation::name,
                        VariableLocation::register,
                        VariableLocation::start,
                        VariableLocation::end)
                .containsExactly(tuple("this", 2, 0, 5), tuple("x", 0, 1, 3), tuple("y", 1, 2, 5), tuple("z", 0, 4, 5));
        assertThat(IntStream.range(0, 5).map(index -> work.getOrigin(index).line()))
                .containsExactly(3, 4, 5, 5, 6);
    }

    @Test
    void everyBytecodeInstructionHasARemark() {
        List<OptimizationRemark> remarks =
                EXAMPLE.translate("work", FULL.withExplain(true)).getRemarks();

        assertThat(remarks).hasSize(12);
        assertThat(remarks.get(1).pass()).isEqualTo("propagate-copies");
        assertThat(remarks.get(6))
                .isEqualTo(new OptimizationRemark(6, "folded into a constant", "fold-constants", List.of()));
        assertThat(remarks.get(11)).isEqualTo(new OptimizationRemark(11, "translated", "", List.of(1)));
    }

    @Test
    void observerReceivesEachStage() {
        Map<String, String> stages = new LinkedHashMap<>();

        EXAMPLE.translate(
                "work", FULL.withObserver((stage, ssa) -> stages.put(stage, ssa.toText() + ssa.toGraphviz())));

        assertThat(stages.get(StageObserver.BUILD_SSA)).contains("copy", "add.int", "digraph");
        assertThat(stages.get("propagate-copies")).contains("add.int").doesNotContain("copy");
        assertThat(stages.get("fold-constants")).contains("constant 30").doesNotContain("add.int");
    }

    @Test
    void inlinedInstructionRecordsItsCallSite() {
        TranslatedMethod divides = EXAMPLE.translate("divides", FULL.withEscapeAnalysis(true));

        assertThat(GoldenListing.of(divides)).hasSize(2).first().asString().contains("div-int");
        assertThat(divides.getOrigin(0).method().node().name).isEqualTo("value");
        assertThat(divides.getOrigin(0).line()).isEqualTo(19);
        assertThat(divides.getOrigin(0).getOutermost().line()).isEqualTo(14);
    }

    @Test
    void rejectsMalformedCodeWithMethodName() {
        MethodNode broken = new MethodNode(Opcodes.ACC_STATIC, "broken", "()I", null, null);
        broken.visitInsn(Opcodes.IRETURN);

        assertThatThrownBy(() -> new Translator(FULL, _ -> null).translate(new SourceMethod("a/B", broken)))
                .isInstanceOf(TranslationException.class)
                .hasMessage("cannot translate a.B.broken()I: the operand stack underflows");
    }

    private static List<String> translateWork(TranslatorOptions options) {
        return GoldenListing.of(EXAMPLE.translate("work", options));
    }
}
