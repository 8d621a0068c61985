package twinvm.workbench.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import twinvm.workbench.InputException;

class ConcurrentRunsTest {
    @Test
    void resultsKeepTheOrderOfTheRuns() {
        CompletableFuture<String> secondRun = new CompletableFuture<>();
        List<Supplier<String>> runs = List.of(() -> "after " + secondRun.join(), () -> {
            secondRun.complete("second");
            return "second";
        });

        assertThat(ConcurrentRuns.execute(runs, 2)).containsExactly("after second", "second");
    }

    @Test
    void failureIsRethrownUnwrapped() {
        InputException failure = new InputException("malformed");
        List<Supplier<String>> runs = List.of(() -> "first", () -> {
            throw failure;
        });

        assertThatThrownBy(() -> ConcurrentRuns.execute(runs, 2)).isSameAs(failure);
    }

    @Test
    void interruptStopsStartedRunsAndOmitsTheRest() {
        Thread caller = Thread.currentThread();
        CountDownLatch started = new CountDownLatch(2);
        Supplier<String> run = () -> {
            started.countDown();
            if (started.getCount() == 0) {
                caller.interrupt();
            }
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            return "stopped";
        };

        List<String> results = ConcurrentRuns.execute(List.of(run, run, run), 2);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(results).containsExactly("stopped", "stopped");
    }
}
