package twinvm.stackvm.verify;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import twinvm.runtime.cache.ByteReader;
import twinvm.runtime.cache.ByteWriter;

/**
 * The queries about other classes that verifying one class has made, in order, with their results. Verification depends
 * on nothing else but the class file. So if a later run gets the same results, the class is valid again, and that run
 * has loaded the classes that verification would have, in the same order.
 */
final class HierarchyLog {
    private static final int ASSIGNABILITY = 0;
    private static final int PROTECTION = 1;

    private final ByteWriter queries = new ByteWriter();
    private final Map<String, Set<String>> subtypesBySupertype = new HashMap<>();

    /** Whether an earlier query found {@code from} to be assignable to {@code to}. */
    boolean isKnownAssignable(String from, String to) {
        Set<String> subtypes = subtypesBySupertype.get(to);
        return subtypes != null && subtypes.contains(from);
    }

    void recordAssignability(String from, String to, boolean result) {
        queries.writeInt(ASSIGNABILITY).writeBoolean(result).writeString(from).writeString(to);
        if (result) {
            subtypesBySupertype.computeIfAbsent(to, _ -> new HashSet<>()).add(from);
        }
    }

    void recordProtection(String owner, String name, String descriptor, boolean result) {
        queries.writeInt(PROTECTION).writeBoolean(result);
        queries.writeString(owner).writeString(name).writeString(descriptor);
    }

    ByteReader toReader() {
        return queries.toReader();
    }

    /** Repeats the queries in {@code log} up to the first whose result differs, and returns whether none did. May trap. */
    static boolean replay(ByteReader log, VerifierHierarchy hierarchy) {
        while (log.hasRemaining()) {
            int query = log.readInt();
            boolean expected = log.readBoolean();
            boolean actual = query == ASSIGNABILITY
                    ? hierarchy.loadAndCheckAssignable(log.readString(), log.readString())
                    : hierarchy.checkProtectedInOtherPackage(log.readString(), log.readString(), log.readString());
            if (actual != expected) {
                return false;
            }
        }
        return true;
    }
}
