package twinvm.workbench.trace;

import java.util.List;

/**
 * The contents of an object, or the static fields of a class, from {@code position} until the next snapshot.
 *
 * @param summary the text of a string, enum constant, boxed primitive or similar library object; otherwise empty
 * @param length the number of elements or entries; {@code values} may contain only a prefix of them
 * @param values the fields or elements; for a map, alternating keys and values
 */
public record ContentSnapshot(int position, String summary, int length, List<Integer> values) {

    /** Appends this snapshot to {@code history}, unless only its position differs from that of the last element. */
    public void appendIfChanged(List<ContentSnapshot> history) {
        if (history.isEmpty()
                || !history.getLast()
                        .equals(new ContentSnapshot(history.getLast().position, summary, length, values))) {
            history.add(this);
        }
    }
}
