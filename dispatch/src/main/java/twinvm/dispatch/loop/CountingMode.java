package twinvm.dispatch.loop;

/** What a loop counts. */
enum CountingMode {
    NONE,
    INSTRUCTIONS,
    /** For a technique in which the two differ. */
    INSTRUCTIONS_AND_DISPATCHES
}
