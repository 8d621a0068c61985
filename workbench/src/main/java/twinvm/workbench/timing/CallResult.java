package twinvm.workbench.timing;

import java.io.Serializable;

/**
 * What one call produced.
 *
 * @param value a primitive result as a frame holds it; 0 for any other
 * @param objectHash the hash of an object result's text, taken on a VM's first call only; otherwise 0
 * @param outputChecksum of what the call wrote to standard output
 */
public record CallResult(long value, int objectHash, long outputChecksum) implements Serializable {
    /** The expected result of a later call, which hashes no object. */
    CallResult withoutObjectHash() {
        return new CallResult(value, 0, outputChecksum);
    }

    /** Completes the sentence "The call ...". */
    String describeDifference(CallResult expected) {
        if (value != expected.value) {
            return "returned " + value + " instead of " + expected.value;
        }
        return objectHash != expected.objectHash ? "returned a different object" : "printed different output";
    }
}
