import java.nio.file.*;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.*;
import java.util.concurrent.*;

/** Prints everything that differs from one run on a real JVM to the next, and appends a line to the file args[0]. */
public class HostInputs {
    public static void main(String[] args) throws Exception {
        long before = System.currentTimeMillis();
        Thread.sleep(3_600_000);
        System.out.println("slept " + (System.currentTimeMillis() - before) / 60_000 + " minutes");
        System.out.println(System.nanoTime() + " " + Instant.now());
        System.out.println(new Random().nextLong() + " " + Math.random() + " " + new SplittableRandom().nextLong());
        System.out.println(ThreadLocalRandom.current().nextLong() + " " + new SecureRandom().nextLong());
        System.out.println(UUID.randomUUID() + " " + Arrays.toString(SecureRandom.getSeed(2)));
        System.out.println(new Object() + " " + new HashSet<>(List.of(Thread.State.values())) + " " + Set.of(1, 2, 3, 4));

        Timer timer = new Timer();
        CompletableFuture<Long> rang = new CompletableFuture<>();
        long due = System.currentTimeMillis() + 600_000;
        timer.schedule(new TimerTask() {
            @Override
            public void run() {
                rang.complete(Math.abs(System.currentTimeMillis() - due) + Math.abs(scheduledExecutionTime() - due));
            }
        }, new Date(due));
        System.out.println("timer is " + rang.get() / 60_000 + " minutes off");
        timer.cancel();

        Path log = Path.of(args[0]);
        Files.writeString(log, new Scanner(System.in).nextLine() + "\n", StandardOpenOption.APPEND);
        System.out.println(Files.readAllLines(log));
    }
}
