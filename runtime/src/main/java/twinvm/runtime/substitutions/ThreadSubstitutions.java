package twinvm.runtime.substitutions;

/** The substitutions for threads, signals and clocks. */
final class ThreadSubstitutions {
    private ThreadSubstitutions() {}

    static void addTo(SubstitutionRegistry registry) {
        registry.addSubstitution("threads/ThreadSubstitution", "java/lang/Thread");
        registry.addSubstitution("threads/ThreadLocalRandomSubstitution", "java/util/concurrent/ThreadLocalRandom");
        registry.addSubstitution("threads/SignalDispatcher$SignalSubstitution", "jdk/internal/misc/Signal");
        registry.addAlias("threads/SignalDispatcher$Terminator", "java/lang/Terminator");
        registry.addSubstitution("threads/TimerSubstitution", "java/util/Timer");
        registry.addSubstitution("threads/TimerSubstitution$Task", "java/util/TimerTask");
    }
}
