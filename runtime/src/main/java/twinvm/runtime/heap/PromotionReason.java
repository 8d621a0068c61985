package twinvm.runtime.heap;

/** Why an object moved to the old generation. */
public enum PromotionReason {
    /** Its age had reached the tenuring threshold. */
    AGE,
    /** The survivor space had too little free space for it. */
    SURVIVOR_OVERFLOW,
    /** A full collection empties the young generation, regardless of age. */
    FULL_COLLECTION
}
