package twinvm.dispatch.operations;

/** The cases of a switch, in any encoding. */
public final class SwitchTable {
    // The switch loop inlines findAddress, so these are public.
    public final int[] keys;
    public final int[] addresses;
    public final boolean consecutive;

    /**
     * @param keys ascending
     * @param addresses one for each key, and then the default
     */
    public SwitchTable(int[] keys, int[] addresses) {
        this.keys = keys;
        this.addresses = addresses;
        this.consecutive = areConsecutive(keys);
    }

    /** Whether the index of a key can be computed by subtraction. */
    public static boolean areConsecutive(int[] keys) {
        return keys.length > 0 && (long) keys[keys.length - 1] - keys[0] == keys.length - 1;
    }

    public int findAddress(int key) {
        int index = consecutive ? key - keys[0] : findFloorIndex(key);
        return addresses[index >= 0 && index < keys.length && keys[index] == key ? index : keys.length];
    }

    /** The index of the last of the keys that is at most {@code key}, or 0. The loop cannot inline the JDK's search. */
    private int findFloorIndex(int key) {
        int low = 0;
        for (int length = keys.length; length > 1; length -= length >> 1) {
            int middle = low + (length >> 1);
            low = keys[middle] <= key ? middle : low;
        }
        return low;
    }
}
