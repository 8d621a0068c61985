package twinvm.lecture.lesson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import twinvm.lecture.Language;
import twinvm.lecture.MessageCatalog;
import twinvm.workbench.InputException;
import twinvm.workbench.trace.MachineTrace;

/**
 * A lesson's metrics come from its runs, but its claims are static text. These tests check that the metrics support the
 * claims.
 */
class LessonTest {
    static List<Lesson> lessons() {
        return Lesson.listAll();
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void metricsSupportTheClaimsOfTheExplanation(Lesson lesson) {
        LessonResult result = LessonResult.of(lesson);

        for (Language language : Language.values()) {
            assertThat(result.renderExplanation(language)).doesNotContain("{{");
            assertThat(findTemplateKeys(lesson, language))
                    .isNotEmpty()
                    .isEqualTo(findTemplateKeys(lesson, Language.EN));
        }
        assertThat(result.traces().values().stream().flatMap(trace -> trace.machineTraces().stream()))
                .noneMatch(MachineTrace::truncated);
        assertClaims(lesson.name(), result.computeMetrics());
        assertSteppersListQuotedMetrics(result);
        result.traces()
                .forEach((run, trace) -> assertThat(
                                result.formatCommand(run, "A.java").contains("--steps"))
                        .isEqualTo(lesson.name().equals("overflows")));
    }

    /** Each number of the explanation is either literal text, or a labelled metric that a stepper shows. */
    private static void assertSteppersListQuotedMetrics(LessonResult result) {
        List<QuotedMetric> shown = result.traces().keySet().stream()
                .flatMap(run -> result.listQuotedMetrics(run).stream())
                .toList();
        String shownValues = shown.stream().map(QuotedMetric::value).collect(Collectors.joining(" "));
        assertThat(shown).hasSameSizeAs(findTemplateKeys(result.lesson(), Language.EN));
        for (Language language : Language.values()) {
            assertThat(findNumbers(result.renderExplanation(language)))
                    .isSubsetOf(findNumbers(result.lesson().readExplanation(language) + " " + shownValues));
            assertThat(new MessageCatalog(language).toMap().keySet())
                    .containsAll(shown.stream().map(QuotedMetric::messageKey).toList());
        }
    }

    private static List<String> findNumbers(String text) {
        return Pattern.compile("\\d+(,\\d{3})*")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static void assertClaims(String lesson, Map<String, Map<String, LessonMetrics>> runs) {
        Map<String, LessonMetrics> first = Stream.of("run", "copy", "jvm")
                .map(runs::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        LessonMetrics stack = first.get("stack");
        LessonMetrics register = first.get("register");
        switch (lesson) {
            case "arithmetic" ->
                assertThat(List.of(stack, register, runs.get("full").get("register")))
                        .extracting(metrics -> getInstructionCount(metrics, "work"))
                        .containsExactly(12L, 5L, 2L);
            case "loop" ->
                assertThat(getInstructionCount(runs.get("full").get("register"), "sum"))
                        .isLessThan(getInstructionCount(register, "sum"));
            case "frames" ->
                assertThat(stack.methods().get("factorial").calls()).isEqualTo(3);
            case "linking" -> assertThat(stack.targets().get("legs")).startsWith("vtable");
            case "exceptions" -> assertThat(stack.throwCost()).isGreaterThan(10 * getInstructionCount(stack, "divide"));
            case "registers-lose" -> {
                assertThat(getInstructionCount(stack, "third")).isLessThan(getInstructionCount(register, "third"));
                assertThat(getInstructionCount(stack, "next")).isGreaterThan(getInstructionCount(register, "next"));
            }
            case "threads" -> {
                assertThat(Integer.parseInt(stack.printed().get("count"))).isLessThan(6);
                assertThat(register.printed()).isEqualTo(stack.printed());
            }
            case "generations" ->
                assertThat(stack.objects().get("Tortoise")).isEqualTo(new LessonMetrics.ObjectMetrics(1, 15, 15));
            case "system-gc" ->
                assertThat(stack.objects().get("Cat")).isEqualTo(new LessonMetrics.ObjectMetrics(1, 0, 0));
            case "overflows" ->
                assertThat(stack.printed())
                        .hasSize(5)
                        .allSatisfy((area, count) ->
                                assertThat(Integer.parseInt(count)).isGreaterThan(1));
            case "android-heap" -> {
                assertThat(stack.printed()).containsEntry("photo", "614400");
                assertThat(runs.get("android").get("register").printed()).containsEntry("photo", "OutOfMemoryError");
            }
            case "escape" ->
                assertThat(List.of(stack, register))
                        .extracting(metrics -> metrics.objects().get("Point").count())
                        .containsExactly(4, 1);
            case "dead-variables" -> {
                LessonMetrics android = runs.get("android").get("register");
                assertThat(stack.printed()).isEqualTo(Map.of("before", "reachable", "after", "collected"));
                assertThat(register.printed()).isEqualTo(stack.printed());
                assertThat(android.printed()).containsEntry("before", "collected");
                assertThat(register.methods().get("main").codeBytes())
                        .isEqualTo(android.methods().get("main").codeBytes());
            }
            default -> throw new AssertionError("assertClaims has no case for the lesson " + lesson);
        }
    }

    private static long getInstructionCount(LessonMetrics metrics, String method) {
        return metrics.methods().get(method).instructions();
    }

    private static Set<String> findTemplateKeys(Lesson lesson, Language language) {
        return Pattern.compile("\\{\\{.*?}}")
                .matcher(lesson.readExplanation(language))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    /** The facts are those of ART's {@code heap-inl.h} and {@code mark_compact.cc}, and of Dalvik's {@code Heap.cpp}. */
    @Test
    void androidLessonStatesTheCollectorsAndTheLargeObjectRule() {
        Lesson lesson = Lesson.findByName("android-heap");

        assertThat(lesson.readExplanation(Language.EN))
                .contains("Concurrent Mark-Compact", "userfaultfd", "A primitive array or a string of 12 KB or more")
                .contains("a collection for an allocation is **partial**");
        assertThat(lesson.readExplanation(Language.ZH))
                .contains("Concurrent Mark-Compact", "userfaultfd", "达到 12 KB 的基本类型数组或字符串", "部分回收");
    }

    @Test
    void findsLessonByNumberAndSuggestsNameForMisspelling() {
        assertThat(Lesson.findByName("2")).isEqualTo(Lesson.findByName("loop"));
        assertThatThrownBy(() -> Lesson.findByName("thread"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Did you mean threads?");
    }
}
