package twinvm.workbench.machines.view;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** Computes the cell types, reads and writes of JVM bytecode with ASM's analyzer. */
public final class CellAccessAnalysis {
    /** The cells that one instruction accesses, in the formats of {@link CodeView} and {@link InstructionView}. */
    @SuppressWarnings("ArrayRecordComponent")
    public record CellAccesses(String typesBefore, int[] reads, int[] writes, String typesWritten) {}

    private CellAccessAnalysis() {}

    /** Returns the accesses of each instruction of {@code method}, which the class with the internal name {@code owner} declares. */
    public static List<CellAccesses> analyze(String owner, MethodNode method) {
        List<CellAccesses> accesses = new ArrayList<>();
        try {
            BasicInterpreter interpreter = new NarrowTypeAnalysis(owner, method).createInterpreter();
            Frame<BasicValue>[] frames = new Analyzer<>(interpreter).analyze(owner, method);
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction.getOpcode() >= 0) {
                    Frame<BasicValue> before = frames[method.instructions.indexOf(instruction)];
                    accesses.add(
                            before == null
                                    ? describeUnreachable(method)
                                    : executeInstruction(instruction, before, interpreter));
                }
            }
        } catch (AnalyzerException e) {
            throw new IllegalStateException("cannot analyze " + owner + "." + method.name + method.desc, e);
        }
        return accesses;
    }

    private static CellAccesses describeUnreachable(MethodNode method) {
        return new CellAccesses(String.valueOf(CodeView.UNKNOWN).repeat(method.maxLocals), new int[0], new int[0], "");
    }

    private static CellAccesses executeInstruction(
            AbstractInsnNode instruction, Frame<BasicValue> before, BasicInterpreter interpreter)
            throws AnalyzerException {
        AccessRecordingFrame frame = new AccessRecordingFrame(before);
        String typesBefore = frame.getCellTypes();
        frame.execute(instruction, interpreter);
        return new CellAccesses(
                typesBefore,
                frame.reads.stream().mapToInt(Integer::intValue).toArray(),
                frame.writes.stream().mapToInt(Integer::intValue).toArray(),
                frame.writtenTypes.toString());
    }

    /** Records the cells that an instruction reads and writes while ASM executes it. */
    private static final class AccessRecordingFrame extends Frame<BasicValue> {
        final Deque<Integer> reads = new ArrayDeque<>();
        final List<Integer> writes = new ArrayList<>();
        final StringBuilder writtenTypes = new StringBuilder();

        AccessRecordingFrame(Frame<BasicValue> before) {
            super(before);
        }

        String getCellTypes() {
            StringBuilder types = new StringBuilder();
            while (types.length() < getLocals()) {
                appendType(types, super.getLocal(types.length()));
            }
            for (int i = 0; i < getStackSize(); i++) {
                appendType(types, getStack(i));
            }
            return types.toString();
        }

        private static void appendType(StringBuilder types, @Nullable BasicValue value) {
            char type = getCellType(value);
            types.append(type).append(CodeView.isWide(type) ? String.valueOf(CodeView.SECOND_HALF) : "");
        }

        private static char getCellType(@Nullable BasicValue value) {
            if (value == null || value.getType() == null) {
                return CodeView.UNKNOWN;
            }
            // A jsr return address is displayed as an int.
            return value.equals(BasicValue.RETURNADDRESS_VALUE)
                    ? 'I'
                    : value.getType().getDescriptor().charAt(0);
        }

        private int getTopCell() {
            return getLocals()
                    + IntStream.range(0, getStackSize())
                            .map(i -> getStack(i).getSize())
                            .sum();
        }

        @Override
        public BasicValue pop() {
            BasicValue value = super.pop();
            reads.addFirst(getTopCell());
            return value;
        }

        @Override
        public void push(BasicValue value) {
            recordWrite(getTopCell(), value);
            super.push(value);
        }

        /** ASM's store also reads the preceding local, to invalidate a long or a double. That read is not recorded. */
        @Override
        public BasicValue getLocal(int index) {
            if (writes.isEmpty()) {
                reads.add(index);
            }
            return super.getLocal(index);
        }

        @Override
        public void setLocal(int index, BasicValue value) {
            if (writes.isEmpty()) {
                recordWrite(index, value);
            }
            super.setLocal(index, value);
        }

        private void recordWrite(int cell, BasicValue value) {
            writes.add(cell);
            writtenTypes.append(getCellType(value));
        }
    }
}
