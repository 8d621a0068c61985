package twinvm.stackvm.decode;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import twinvm.dispatch.isa.CodeListing;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.SourcePosition;
import twinvm.stackvm.opcodes.BytecodeDisassembler;

/**
 * The reference maps and line table of one method. Few methods are ever on a stack during a collection or an exception,
 * so the bytecode is parsed again when these are first needed.
 */
final class BytecodeMetadata implements MethodMetadata {
    private final GuestMethod method;
    private @Nullable IndexedBytecode body;
    private BitSet @Nullable [] referenceMaps;

    private final OptimizedBytecode source;

    BytecodeMetadata(GuestMethod method) {
        this(method, new OptimizedBytecode(method::parseBytecode, null, null));
    }

    BytecodeMetadata(GuestMethod method, OptimizedBytecode source) {
        this.method = method;
        this.source = source;
    }

    private IndexedBytecode getBody() {
        if (body == null) {
            body = new IndexedBytecode(source.code().get());
        }
        return body;
    }

    @Override
    public List<SourcePosition> getSourcePositions(int index) {
        if (source.sourceMap() != null) {
            return source.sourceMap().getSourcePositions(index);
        }
        return List.of(
                new SourcePosition(method, getBody().getOffset(index), getBody().getLine(index)));
    }

    @Override
    public @Nullable GuestMethod findInlinedMethod(int index) {
        return source.sourceMap() == null ? null : source.sourceMap().findInlinedMethod(index);
    }

    @Override
    public boolean holdsMonitor() {
        return method.hasAnyFlag(Opcodes.ACC_SYNCHRONIZED);
    }

    /** The operand stack follows the local variables and the link. */
    @Override
    public int getSlot(int cell) {
        return cell < method.linkSlot ? cell : cell + 1;
    }

    @Override
    public CodeListing disassemble() {
        BytecodeDisassembler disassembler =
                new BytecodeDisassembler(source.code().get());
        return index -> disassembler.formatInstruction(getBody().getOriginalIndex(index));
    }

    @Override
    public BitSet getReferenceMap(int index) {
        if (referenceMaps == null) {
            referenceMaps = computeReferenceMaps(getBody());
        }
        return referenceMaps[index];
    }

    private BitSet[] computeReferenceMaps(IndexedBytecode code) {
        Frame<BasicValue>[] frames;
        try {
            frames = new RootAnalyzer(code.getNode()).analyze(method.getOwner().getName(), code.getNode());
        } catch (AnalyzerException e) {
            throw new IllegalStateException(method + " is running, but does not verify", e);
        }
        LocalLiveness liveness = source.keptLocals() == null ? null : new LocalLiveness(code, source.keptLocals());
        BitSet[] maps = new BitSet[code.getInstructionCount()];
        for (int i = 0; i < maps.length; i++) {
            BitSet map = toReferenceMap(frames[code.getNode().instructions.indexOf(code.getInstruction(i))]);
            for (int local = 0; liveness != null && local < code.getMaxLocals(); local++) {
                map.set(local, map.get(local) && liveness.isLive(i, local));
            }
            maps[i] = i > 0 && map.equals(maps[i - 1]) ? maps[i - 1] : map;
        }
        return maps;
    }

    /**
     * Follows the exception edges that HotSpot's interpreter does. ASM's default adds an edge from every
     * instruction of a {@code try} block, including those before a local is assigned. The local would then merge to a
     * non-reference in the exception handler, and its object could be collected earlier than on HotSpot.
     */
    private static final class RootAnalyzer extends Analyzer<BasicValue> {
        private final InsnList instructions;

        RootAnalyzer(MethodNode method) {
            super(new BasicInterpreter());
            this.instructions = method.instructions;
        }

        @Override
        protected boolean newControlFlowExceptionEdge(int index, TryCatchBlockNode block) {
            if (!canThrow(instructions.get(index).getOpcode())) {
                return false;
            }
            for (TryCatchBlockNode earlier : getHandlers(index)) {
                if (earlier == block || earlier.type == null) {
                    return earlier == block;
                }
            }
            return false;
        }

        /** A return throws if it finds a monitor unbalanced. */
        private static boolean canThrow(int opcode) {
            return switch (opcode) {
                case Opcodes.LDC, Opcodes.IDIV, Opcodes.LDIV, Opcodes.IREM, Opcodes.LREM, Opcodes.MULTIANEWARRAY ->
                    true;
                default ->
                    (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
                            || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)
                            || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.MONITOREXIT);
            };
        }
    }

    /** Unreachable code has no frame. */
    private static BitSet toReferenceMap(@Nullable Frame<BasicValue> frame) {
        BitSet map = new BitSet();
        if (frame == null) {
            return map;
        }
        for (int local = 0; local < frame.getLocals(); local++) {
            map.set(local, frame.getLocal(local).isReference());
        }
        int slot = frame.getLocals() + 1;
        for (int i = 0; i < frame.getStackSize(); i++) {
            map.set(slot, frame.getStack(i).isReference());
            slot += frame.getStack(i).getSize();
        }
        return map;
    }
}
