package twinvm.translator;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;

/**
 * A method to translate. It needs no stack map frames, may use subroutines, and is never modified.
 *
 * @param owner the internal name of its class
 * @param offsets the bytecode offset of each instruction, not counting labels, line numbers and frames; if null, an
 *     instruction's index serves as its offset
 */
public record SourceMethod(String owner, MethodNode node, int @Nullable [] offsets) {
    public SourceMethod(String owner, MethodNode node) {
        this(owner, node, null);
    }

    /** The bytecode offset of the instruction at {@code index}. */
    public int getBytecodeOffset(int index) {
        return offsets == null ? index : offsets[index];
    }

    @Override
    public String toString() {
        return owner.replace('/', '.') + "." + node.name + node.desc;
    }
}
