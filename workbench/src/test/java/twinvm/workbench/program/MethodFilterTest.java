package twinvm.workbench.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MethodFilterTest {
    private static final String METHOD = "com.example.Outer$Inner.work(I)J";

    @ParameterizedTest
    @CsvSource({
        "work, true", "Inner, true", "Outer.Inner.work, true", "com/example/Outer$Inner::work, true",
                "Inner#work(I), true",
        "work(), true", "ork, false", "Outer, false", "work(J), false", "Other.work, false"
    })
    void patternMatchesWholeTrailingSegments(String pattern, boolean expected) {
        assertThat(MethodFilter.of(pattern).matches(METHOD)).isEqualTo(expected);
    }

    @Test
    void errorSuggestsOnlyASimilarName() {
        assertThat(MethodFilter.of("wrok").describeNoMatch("App.java", List.of(METHOD)))
                .isEqualTo("No method of App.java matches wrok. Did you mean work?");
        assertThat(MethodFilter.of("parse").describeNoMatch("App.java", List.of(METHOD)))
                .isEqualTo("No method of App.java matches parse.");
    }
}
