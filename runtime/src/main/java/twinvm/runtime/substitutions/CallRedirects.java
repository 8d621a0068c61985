package twinvm.runtime.substitutions;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Retargets some of the library's calls, so that only a program's own use of the clock or of entropy can make two runs
 * differ. The library's timeouts and statistics read the virtual clock, and its random seeds are requested as entropy.
 */
public final class CallRedirects {
    private static final String VIRTUAL_CLOCK = "twinvm/guest/threads/VirtualClock";
    private static final String ENTROPY = "twinvm/guest/io/Entropy";
    private static final String CONCURRENT = "java/util/concurrent/";

    /** Selects the calls of a class that are redirected. */
    private enum Policy {
        /** The class measures durations with {@code nanoTime}. Any date that it handles comes from the program. */
        DURATIONS,
        /** The class also reads the date, for its own deadlines. */
        INTERNAL_DATES,
        /** The class reads the date only to select a rule from a table. */
        CURRENT_DATE,
        /** The class reads the clock to seed a generator. */
        SEEDS,
        /** The class seeds one shared generator when it is initialized, which then seeds each unseeded instance. */
        SHARED_SEED,
        /** The class calls {@code ThreadLocalRandom.current} for a hash or for the rounds of a primality test. */
        PSEUDORANDOM_NUMBERS,
        /** HotSpot initializes the class before {@code main}, so it must not see changes to the system properties. */
        INITIAL_PROPERTIES
    }

    /** By top-level class. A policy also applies to the nested classes. */
    private static final Map<String, Policy> POLICIES = createPolicies();

    private CallRedirects() {}

    static boolean appliesTo(String className) {
        return findPolicy(className) != null;
    }

    private static Map<String, Policy> createPolicies() {
        Map<String, Policy> policies = new HashMap<>();
        addAll(
                policies,
                Policy.SHARED_SEED,
                "java/util/SplittableRandom",
                "jdk/internal/random/L128X1024MixRandom",
                "jdk/internal/random/L128X128MixRandom",
                "jdk/internal/random/L128X256MixRandom",
                "jdk/internal/random/L32X64MixRandom",
                "jdk/internal/random/L64X1024MixRandom",
                "jdk/internal/random/L64X128MixRandom",
                "jdk/internal/random/L64X128StarStarRandom",
                "jdk/internal/random/L64X256MixRandom",
                "jdk/internal/random/Xoroshiro128PlusPlus",
                "jdk/internal/random/Xoshiro256PlusPlus");
        addAll(
                policies,
                Policy.INITIAL_PROPERTIES,
                "java/io/UnixFileSystem",
                "java/io/WinNTFileSystem",
                "jdk/internal/loader/URLClassPath");
        addAll(policies, Policy.CURRENT_DATE, "java/util/Currency", "sun/util/calendar/ZoneInfoFile");
        addAll(policies, Policy.SEEDS, "java/util/Random", "jdk/internal/util/random/RandomSupport");
        addAll(policies, Policy.PSEUDORANDOM_NUMBERS, CONCURRENT + "atomic/Striped64", "java/math/BigInteger");
        addAll(
                policies,
                Policy.INTERNAL_DATES,
                CONCURRENT + "ForkJoinPool",
                CONCURRENT + "ThreadLocalRandom",
                "java/util/ResourceBundle",
                "java/util/Timer",
                "java/util/TimerThread");
        addAll(
                policies,
                Policy.DURATIONS,
                CONCURRENT + "AbstractExecutorService",
                CONCURRENT + "CompletableFuture",
                CONCURRENT + "DelayScheduler",
                CONCURRENT + "Exchanger",
                CONCURRENT + "ForkJoinTask",
                CONCURRENT + "FutureTask",
                CONCURRENT + "LinkedTransferQueue",
                CONCURRENT + "Phaser",
                CONCURRENT + "ScheduledThreadPoolExecutor",
                CONCURRENT + "SubmissionPublisher",
                CONCURRENT + "ThreadPerTaskExecutor",
                CONCURRENT + "locks/AbstractQueuedLongSynchronizer",
                CONCURRENT + "locks/AbstractQueuedSynchronizer",
                CONCURRENT + "locks/StampedLock",
                "java/lang/ClassLoader",
                "java/lang/Thread",
                "java/lang/ref/ReferenceQueue",
                "java/net/URLClassLoader",
                "java/util/zip/ZipFile",
                "jdk/internal/misc/ThreadFlock");
        return Map.copyOf(policies);
    }

    private static void addAll(Map<String, Policy> policies, Policy policy, String... classNames) {
        for (String className : classNames) {
            policies.put(className, policy);
        }
    }

    static Set<String> getTopLevelClassNames() {
        return POLICIES.keySet();
    }

    private static @Nullable Policy findPolicy(String className) {
        int dollar = className.indexOf('$');
        return POLICIES.get(dollar < 0 ? className : className.substring(0, dollar));
    }

    /** Each new call has the length of the one that it replaces, so bytecode offsets do not change. */
    static void apply(String className, InsnList instructions) {
        Policy policy = findPolicy(className);
        if (policy == null) {
            return;
        }
        for (AbstractInsnNode instruction : instructions) {
            if (instruction instanceof MethodInsnNode call) {
                redirect(call, policy);
            }
        }
    }

    private static void redirect(MethodInsnNode call, Policy policy) {
        boolean readsNanos = isCallTo(call, "java/lang/System", "nanoTime");
        boolean readsDate = isCallTo(call, "java/lang/System", "currentTimeMillis");
        boolean usesDate = readsDate || isCallTo(call, CONCURRENT + "locks/LockSupport", "parkUntil");
        if (policy == Policy.INITIAL_PROPERTIES) {
            if (isCallTo(call, "java/lang/System", "getProperties")) {
                call.name = "getInitialProperties";
            }
        } else if (policy == Policy.SEEDS && (readsNanos || readsDate)) {
            call.owner = ENTROPY;
            call.name = "generateSeed";
        } else if (policy == Policy.SHARED_SEED
                && isCallTo(call, "jdk/internal/util/random/RandomSupport", "initialSeed")) {
            call.owner = VIRTUAL_CLOCK;
            call.name = "nanoTime";
        } else if (policy == Policy.SHARED_SEED && isCallTo(call, CONCURRENT + "atomic/AtomicLong", "getAndAdd")) {
            makeStatic(call, ENTROPY, "generateSharedSeed");
        } else if (policy == Policy.CURRENT_DATE && readsDate) {
            call.owner = VIRTUAL_CLOCK;
            call.name = "getMidnightMillis";
        } else if (readsNanos || (policy == Policy.INTERNAL_DATES && usesDate)) {
            call.owner = VIRTUAL_CLOCK;
        } else if (policy == Policy.INTERNAL_DATES && isCallTo(call, "jdk/internal/misc/Unsafe", "park")) {
            makeStatic(call, VIRTUAL_CLOCK, "park");
        } else if (policy == Policy.PSEUDORANDOM_NUMBERS
                && isCallTo(call, CONCURRENT + "ThreadLocalRandom", "current")) {
            call.name = "getCurrentWithoutEntropy";
        }
    }

    /** The receiver becomes the first argument. */
    private static void makeStatic(MethodInsnNode call, String owner, String name) {
        call.setOpcode(Opcodes.INVOKESTATIC);
        call.owner = owner;
        call.name = name;
        call.desc = "(Ljava/lang/Object;" + call.desc.substring(1);
    }

    private static boolean isCallTo(MethodInsnNode call, String owner, String name) {
        return call.name.equals(name) && call.owner.equals(owner);
    }
}
