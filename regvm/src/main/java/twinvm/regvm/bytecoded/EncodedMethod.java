package twinvm.regvm.bytecoded;

import java.util.List;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.regvm.flow.CatchEntry;

/**
 * The code of one method as bytes: its instructions, and then their tables. An address in a table takes 2 bytes, or 4 if
 * the instructions take more than 65,535.
 *
 * <pre>
 *   dense switch:   | count:16 | first key:32 | address ... |
 *   sparse switch:  | count:16 | key:32 ...   | address ... |
 *   array:          | count:32 | element size:8 | element ... |
 * </pre>
 *
 * @param tableStart the offset in {@code bytes} after the last instruction
 * @param catches by offset in {@code bytes}
 */
@SuppressWarnings("ArrayRecordComponent")
public record EncodedMethod(
        int registerCount,
        byte[] bytes,
        int tableStart,
        List<SymbolicReference> constantPool,
        List<CatchEntry> catches) {
    static int getAddressSize(int tableStart) {
        return tableStart <= Character.MAX_VALUE ? Character.BYTES : Integer.BYTES;
    }
}
