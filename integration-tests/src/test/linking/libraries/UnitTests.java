import static org.hamcrest.CoreMatchers.hasItem;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeTrue;

import java.util.List;
import org.junit.Before;
import org.junit.Ignore;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TestName;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.RunWith;
import org.junit.runner.notification.Failure;
import org.junit.runners.Parameterized;

/** JUnit 4 finds and runs tests, some of which fail. */
public class UnitTests {
    public static class Plain {
        @Rule
        public final TestName name = new TestName();

        @Before
        public void announce() {
            System.out.println("running " + name.getMethodName());
        }

        @Test(timeout = 600_000)
        public void passesOnAnotherThread() {}

        @Test(expected = ArithmeticException.class)
        public void throwsAsExpected() {
            System.out.println(1 / List.of().size());
        }

        @Test
        public void failsToCompare() {
            assertEquals("stack", "slack");
        }

        @Test
        public void failsToMatch() {
            assertThat(List.of(1, 2), hasItem(3));
        }

        @Test
        public void assumesTooMuch() {
            assumeTrue(false);
        }

        @Ignore
        @Test
        public void isIgnored() {}
    }

    @RunWith(Parameterized.class)
    public static class Squares {
        @Parameterized.Parameter(0)
        public int side;

        @Parameterized.Parameter(1)
        public long area;

        @Parameterized.Parameters(name = "{0} squared")
        public static Object[][] cases() {
            return new Object[][] {{2, 4}, {3, 10}};
        }

        @Test
        public void multiply() {
            assertEquals(area, side * side);
        }
    }

    public static class Old extends junit.framework.TestCase {
        public void testInTheOldStyle() {
            assertNull("left over", "something");
        }
    }

    public static void main(String[] args) {
        Result result = JUnitCore.runClasses(Plain.class, Squares.class, Old.class);
        System.out.println(List.of(result.getRunCount(), result.getIgnoreCount(), result.getAssumptionFailureCount()));
        for (Failure failure : result.getFailures()) {
            System.out.println(failure.getTestHeader() + ": " + failure.getTrimmedTrace());
        }
    }
}
