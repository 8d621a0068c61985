package twinvm.runtime.classes;

import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.MethodBytecode;

/** A method of a loaded class. */
public final class GuestMethod {
    /** A frame size that exceeds every stack, so that the first call traps and the engine prepares the method. */
    public static final int UNPREPARED = 1 << 30;

    // Every call reads these, so they are public fields. The engine sets them when it prepares the method.

    /** The address of the first instruction. */
    public int entry;
    /** The slot of the frame that holds the return address. */
    public int linkSlot;
    /** The size of the frame. */
    public int frameSlots = UNPREPARED;
    /** Calls so far, kept only by an engine that counts or that looks for hot methods. */
    public long callCount;
    /** The engine's entry point for calls from compiled code. */
    public @Nullable Object compiledCode;

    /** Whether a loaded class overrides the method. Compiled code that calls it directly checks this first. */
    public boolean isOverridden;

    private final GuestClass owner;
    private final MethodNode node;
    private final String signature;
    private final int id;
    private @Nullable Consumer<MethodNode> rewriter;

    /** The index in the virtual table, or for an interface method the key in interface tables; -1 if it has none. */
    public int tableIndex = -1;

    /** See {@link MethodRegistry#getRegisteringCopy}. A copy refers to itself. */
    @Nullable
    GuestMethod registeringCopy;

    GuestMethod(GuestClass owner, MethodNode node, int id) {
        this.owner = owner;
        this.node = node;
        this.signature = node.name + node.desc;
        this.id = id;
    }

    public GuestClass getOwner() {
        return owner;
    }

    /** The method's metadata, without code. */
    public MethodNode getNode() {
        return node;
    }

    /** Identifies the method in {@link MethodArea#getMethodById}. */
    public int getId() {
        return id;
    }

    public String getName() {
        return node.name;
    }

    public String getDescriptor() {
        return node.desc;
    }

    /** Name and descriptor, as in {@code work()I}. */
    public String getSignature() {
        return signature;
    }

    /** Whether the method has any of these access flags. */
    public boolean hasAnyFlag(int accessFlags) {
        return (node.access & accessFlags) != 0;
    }

    /** Whether this is a result of {@link MethodRegistry#getRegisteringCopy}. */
    public boolean isRegisteringCopy() {
        return registeringCopy == this;
    }

    public int getTableIndex() {
        return tableIndex;
    }

    /** The slots that the arguments fill, with the receiver's. */
    public int getArgumentSlotCount() {
        return (Type.getArgumentsAndReturnSizes(node.desc) >> 2) - (hasAnyFlag(Opcodes.ACC_STATIC) ? 1 : 0);
    }

    /** Which of the argument slots hold references. */
    public BitSet getArgumentReferenceSlots() {
        BitSet references = new BitSet();
        int slot = 0;
        if (!hasAnyFlag(Opcodes.ACC_STATIC)) {
            references.set(slot++);
        }
        for (Type argument : Type.getArgumentTypes(node.desc)) {
            references.set(slot, argument.getSort() >= Type.ARRAY);
            slot += argument.getSize();
        }
        return references;
    }

    public ValueKind getResultKind() {
        return ValueKind.of(node.desc.charAt(node.desc.lastIndexOf(')') + 1));
    }

    /** A method with the same code, which is prepared and linked separately. */
    GuestMethod createCopy(int copyId) {
        GuestMethod copy = new GuestMethod(owner, node, copyId);
        copy.rewriter = rewriter;
        return copy;
    }

    /** Makes {@link #parseBytecode} pass the code through {@code rewriter}, which may insert instructions. */
    public void setRewriter(Consumer<MethodNode> rewriter) {
        this.rewriter = rewriter;
    }

    /** Parses the JVM bytecode to execute: the class file's, with any checks that the verifier has added. */
    public MethodBytecode parseBytecode() {
        return rewriter == null
                ? parseOriginalBytecode()
                : parseOriginalBytecode().rewrite(rewriter);
    }

    /** Parses the JVM bytecode as the class file has it. */
    public MethodBytecode parseOriginalBytecode() {
        if (owner.getDefinition() instanceof BytecodeDefinition definition) {
            return definition.parseBytecode(node.name, node.desc);
        }
        throw new IllegalStateException(this + " has no JVM bytecode");
    }

    /** The class file's instruction at {@code offset}; null if there is none. It parses the method, so it is slow. */
    public @Nullable AbstractInsnNode findInstructionAt(int offset) {
        return owner.getDefinition() instanceof BytecodeDefinition && !hasAnyFlag(Opcodes.ACC_NATIVE)
                ? parseOriginalBytecode().findInstructionAt(offset)
                : null;
    }

    /** As in {@code Man.work()I}. */
    @Override
    public String toString() {
        return owner.getJavaName() + "." + signature;
    }
}
