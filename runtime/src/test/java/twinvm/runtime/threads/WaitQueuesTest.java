package twinvm.runtime.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WaitQueuesTest {
    @AutoClose
    private final TestThreads threads = new TestThreads();

    private final WaitQueues queues = new WaitQueues();
    private final GuestThread first = threads.newThread();
    private final GuestThread second = threads.newThread();

    @Test
    void queueIsFifoExceptForInsertionAtTheFront() {
        GuestThread overtaken = threads.newThread();
        queues.add(first, 8, false);
        queues.add(second, 8, false);
        queues.add(overtaken, 8, true);

        assertThat(Stream.generate(() -> queues.poll(8)).limit(4)).containsExactly(overtaken, first, second, null);
    }

    @Test
    void queuesFollowObjectsThatExchangeAddresses() {
        queues.add(first, 8, false);
        queues.add(second, 16, false);

        first.getBlocker().ref = 16;
        second.getBlocker().ref = 8;
        queues.onObjectsMoved();

        assertThat(queues.poll(16)).isSameAs(first);
        assertThat(queues.poll(8)).isSameAs(second);
    }
}
