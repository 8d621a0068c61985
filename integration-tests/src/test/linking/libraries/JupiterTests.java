import static org.junit.jupiter.api.Assertions.*;

import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** The JUnit Platform discovers Jupiter as a service, and runs parameterized, nested and dynamic tests. */
public class JupiterTests {
    static class Arithmetic {
        @ParameterizedTest
        @CsvSource({"2, 4", "3, 10"})
        void squares(int side, long area) {
            assertEquals(area, side * side);
        }

        @ParameterizedTest
        @EnumSource(names = "NEW")
        void convertsEnums(Thread.State state, TestInfo info) {
            assertEquals("[1] NEW", info.getDisplayName());
        }

        @TestFactory
        Stream<DynamicTest> divides() {
            return Stream.of(1, 0).map(divisor -> DynamicTest.dynamicTest("by " + divisor, () -> assertEquals(1, 1 / divisor)));
        }

        @Nested
        class WithFixture {
            String text;

            @BeforeEach
            void setUp() {
                text = "stack";
            }

            @Test
            void reportsEachFailure() {
                assertAll(() -> assertNull(text), () -> assertThrows(Error.class, text::length));
            }
        }
    }

    public static void main(String[] args) {
        var request = LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClass(Arithmetic.class));
        LauncherFactory.create().execute(request.build(), new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                System.out.println(test.getDisplayName() + ": " + result.getStatus());
                result.getThrowable().ifPresent(failure -> failure.printStackTrace(System.out));
            }
        });
    }
}
