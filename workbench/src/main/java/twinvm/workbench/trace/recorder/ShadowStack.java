package twinvm.workbench.trace.recorder;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;
import twinvm.workbench.machines.view.CodeView;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.trace.FrameSnapshot;
import twinvm.workbench.trace.TraceStep;

/**
 * A copy of one thread's frames as trace values. A cell is read when its frame is first seen, and after each
 * instruction that writes it: only then is its type known and a reference in it valid. Only the top of the guest stack
 * is inspected, so the cost of a step is independent of the stack depth.
 */
final class ShadowStack {
    private static final int[] NO_CELLS = {};

    /** The location of a frame in the guest stack. */
    private record FrameLocation(TracedMethodTable.Entry method, int fp, int pc, int ceiling) {}

    private final GuestThread thread;
    private final TracedMethodTable methods;
    private final TraceValuePool values;
    private final List<FrameSnapshot> frames;
    private final Deque<Activation> activations = new ArrayDeque<>();

    /** Snapshots are appended to {@code frames}, the trace's frame table. */
    ShadowStack(GuestThread thread, TracedMethodTable methods, TraceValuePool values, List<FrameSnapshot> frames) {
        this.thread = thread;
        this.methods = methods;
        this.values = values;
        this.frames = frames;
    }

    /**
     * Removes the activations above {@code fp}. It must be called for every instruction, to detect a pop followed by a
     * push.
     */
    void popFramesAbove(int fp) {
        while (!activations.isEmpty() && activations.element().fp > fp) {
            activations.pop();
        }
    }

    void clear() {
        activations.clear();
    }

    /** Records that an exception has unwound the thread, and returns whether it reached or popped a recorded frame. */
    boolean recordUnwind() {
        boolean reached = !activations.isEmpty() && activations.element().fp >= thread.fp;
        popFramesAbove(thread.fp);
        if (!activations.isEmpty() && activations.element().fp == thread.fp) {
            activations.element().hasCaughtException = true;
        }
        return reached;
    }

    /** Appends the thread's current frames to the frame table, and returns the index of the top frame. */
    int takeSnapshot() {
        if (!thread.hasFrames()) {
            return TraceStep.NONE;
        }
        Activation topActivation = activations.peek();
        Deque<FrameLocation> newFrames = new ArrayDeque<>();
        int top = TraceStep.NONE;
        FrameCursor cursor = new FrameCursor(thread);
        do {
            FrameLocation location = new FrameLocation(
                    methods.getEntryAt(cursor.getPc()), cursor.getFp(), cursor.getPc(), cursor.getCalleeFp());
            if (topActivation != null && topActivation.fp == location.fp()) {
                top = topActivation.takeSnapshot(location);
                break;
            }
            newFrames.push(location);
        } while (cursor.moveToCaller());
        return addFramesAbove(top, newFrames);
    }

    private int addFramesAbove(int caller, Collection<FrameLocation> locations) {
        int top = caller;
        boolean collapsing = false;
        for (FrameLocation location : locations) {
            TracedMethodTable.Entry method = location.method();
            if (method.isTraced) {
                activations.push(new Activation(location, top));
                top = activations.element().takeSnapshot(location);
                collapsing = false;
            } else if (!method.method.getOwner().isGenerated() && (!collapsing || method.isNative)) {
                top = addFrame(new FrameSnapshot(method.getIndex(), 0, top, NO_CELLS, 1));
                collapsing = true;
            } else if (!method.method.getOwner().isGenerated()) {
                FrameSnapshot collapsed = frames.get(top);
                frames.set(
                        top,
                        new FrameSnapshot(
                                collapsed.method(), 0, collapsed.caller(), NO_CELLS, collapsed.frameCount() + 1));
            }
        }
        return top;
    }

    /** Returns the values that the top frame's completed instruction wrote. */
    int[] readWrittenValues() {
        Activation top = activations.element();
        int[] cells = top.method.getInstruction(top.index).writes();
        top.advanceTo(top.method.getInstructionIndex(thread.pc));
        return Arrays.stream(cells).map(cell -> top.cells[cell]).toArray();
    }

    private int addFrame(FrameSnapshot frame) {
        frames.add(frame);
        return frames.size() - 1;
    }

    /** One invocation of a traced method. */
    private final class Activation {
        final TracedMethodTable.Entry method;
        final CodeView view;
        final int fp;
        final int caller;
        final int[] cells;
        int index;
        boolean hasCaughtException;

        Activation(FrameLocation location, int caller) {
            this.method = location.method();
            this.view = method.getView();
            this.fp = location.fp();
            this.caller = caller;
            this.index = method.getInstructionIndex(location.pc());
            cells = new int[method.method.frameSlots + 1];
            BitSet references = method.code.getReferenceSlots(location.pc());
            boolean isNewFrame = index == 0 && fp == thread.fp && !method.hasBranchToEntry();
            String types = method.getTypesBefore(index);
            for (int cell = 0; cell < countUsedCells(location); cell++) {
                // A reference that is not a GC root may be stale after a collection.
                if (types.charAt(cell) != 'L' || isNewFrame || references.get(method.getSlot(cell))) {
                    readCell(cell, types.charAt(cell));
                }
            }
        }

        /** Excludes the arguments of a call in progress, which belong to the callee's frame. */
        private int countUsedCells(FrameLocation location) {
            int count = method.getTypesBefore(index).length();
            while (count > view.getLocalCount() && fp + method.getSlot(count - 1) >= location.ceiling()) {
                count--;
            }
            return count;
        }

        int takeSnapshot(FrameLocation location) {
            advanceTo(method.getInstructionIndex(location.pc()));
            Set<Integer> roots = method.getRootCells(index);
            if (roots.isEmpty()) {
                BitSet references = method.code.getReferenceSlots(location.pc());
                IntStream.range(0, method.getTypesBefore(index).length())
                        .filter(cell -> references.get(method.getSlot(cell)))
                        .forEach(roots::add);
            }
            return addFrame(new FrameSnapshot(
                    method.getIndex(), index, caller, Arrays.copyOf(cells, countUsedCells(location)), 1));
        }

        void advanceTo(int next) {
            if (hasCaughtException && method.getTypesBefore(next).length() > view.getLocalCount()) {
                readCell(view.getLocalCount(), 'L');
            } else if (!hasCaughtException && next != index) {
                InstructionView instruction = method.getInstruction(index);
                int[] written = instruction.writes();
                int copied =
                        isCopyBetweenLocals(instruction) ? cells[instruction.reads()[0]] : TraceValuePool.NONE;
                for (int i = 0; i < written.length; i++) {
                    overwriteCell(written[i], view.getTypesWritten(index).charAt(i));
                }
                // An untyped copy of a boolean or a char keeps its type.
                if (copied > 0 && values.getRawValues().get(copied) == cells[written[0]]) {
                    cells[written[0]] = copied;
                }
            }
            hasCaughtException = false;
            index = next;
        }

        private boolean isCopyBetweenLocals(InstructionView instruction) {
            return method.getRole(index) == AlignmentRole.MOVE
                    && instruction.reads().length == 1
                    && instruction.writes().length == 1
                    && Math.max(instruction.reads()[0], instruction.writes()[0]) < view.getLocalCount();
        }

        /** Overwriting one cell of a long or a double invalidates the other cell. */
        private void overwriteCell(int cell, char type) {
            int secondHalf = values.encodeValue(CodeView.SECOND_HALF, 0);
            if (cell < view.getLocalCount() && cells[cell] == secondHalf) {
                cells[cell - 1] = TraceValuePool.NONE;
            }
            int after = cell + (CodeView.isWide(type) ? 2 : 1);
            if (after < view.getLocalCount() && cells[after] == secondHalf) {
                cells[after] = TraceValuePool.NONE;
            }
            readCell(cell, type);
            if (CodeView.isWide(type)) {
                cells[cell + 1] = secondHalf;
            }
        }

        private void readCell(int cell, char type) {
            cells[cell] = values.encodeValue(type, thread.stack[fp + method.getSlot(cell)]);
        }
    }
}
