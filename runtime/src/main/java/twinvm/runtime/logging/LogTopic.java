package twinvm.runtime.logging;

import java.util.List;

/** The kinds of message that twinvm logs, with the tags and level that HotSpot gives them. */
public enum LogTopic {
    GC(Level.INFO, "gc"),
    GC_INIT(Level.INFO, "gc", "init"),
    GC_ERGONOMICS(Level.WARNING, "gc", "ergo"),
    GC_START(Level.INFO, "gc", "start"),
    GC_HEAP(Level.INFO, "gc", "heap"),
    GC_HEAP_DETAILS(Level.DEBUG, "gc", "heap"),
    GC_PHASE_START(Level.INFO, "gc", "phases", "start"),
    GC_PHASES(Level.INFO, "gc", "phases"),
    GC_METASPACE(Level.INFO, "gc", "metaspace"),
    GC_PROMOTION(Level.INFO, "gc", "promotion"),
    GC_CPU(Level.INFO, "gc", "cpu"),
    GC_THRESHOLD(Level.DEBUG, "gc", "age"),
    GC_AGES(Level.TRACE, "gc", "age"),
    GC_EXIT(Level.INFO, "gc", "exit"),
    CLASS_LOAD(Level.INFO, "class", "load"),
    CLASS_UNLOAD(Level.INFO, "class", "unload");

    /** In order of decreasing verbosity. */
    enum Level {
        TRACE,
        DEBUG,
        INFO,
        WARNING,
        ERROR,
        OFF
    }

    private final Level level;
    private final String tags;

    LogTopic(Level level, String... tags) {
        this.level = level;
        this.tags = String.join(",", tags);
    }

    Level getLevel() {
        return level;
    }

    /** As a log line shows them: {@code gc,heap}. */
    String getTags() {
        return tags;
    }

    /** Whether a selection names exactly these tags or, with a wildcard, some of them. */
    boolean matches(List<String> selected, boolean wildcard) {
        List<String> own = List.of(tags.split(","));
        return own.containsAll(selected) && (wildcard || selected.containsAll(own));
    }
}
