package twinvm.dispatch.code;

import java.util.ArrayDeque;
import java.util.Deque;
import twinvm.dispatch.isa.CallingConvention;
import twinvm.dispatch.isa.Handler;

/**
 * Computes the height of the operand stack before each reachable instruction, and from that the size of the frame.
 * Verified code has one height at each instruction, whatever the path to it (JVMS §4.9.2). On a machine that pushes
 * nothing, that height is 0 everywhere.
 */
final class FrameSizeAnalysis {
    private FrameSizeAnalysis() {}

    static void computeFrameSize(DecodedMethod method) {
        CallingConvention convention = method.convention;
        int base = method.linkSlot + 1;
        // The slot after the link receives an exception or a result.
        method.frameSlots = base + 1;
        Deque<DecodedInstruction> worklist = new ArrayDeque<>();
        propagateTop(method.instructions.getFirst(), base, worklist);
        for (DecodedMethod.ExceptionTableEntry entry : method.exceptionTable) {
            propagateTop(method.firstByIndex.get(entry.handler()), base + convention.countStackSlots(1), worklist);
        }
        while (!worklist.isEmpty()) {
            DecodedInstruction instruction = worklist.pop();
            Handler handler = instruction.handler;
            int calleeBase = instruction.getCalleeBase();
            int top = calleeBase
                    - handler.getPopCount()
                    + handler.getPushCount()
                    + convention.countStackSlots(instruction.resultSize);
            method.frameSlots = Math.max(method.frameSlots, Math.max(top, calleeBase + instruction.argumentCount));
            for (DecodedInstruction target : instruction.targets) {
                propagateTop(target, top, worklist);
            }
            // An exception handler that no exception reaches is not verified, and may run off the end.
            if (handler.canContinue() && instruction.ordinal + 1 < method.instructions.size()) {
                propagateTop(instruction.getNext(), top, worklist);
            }
        }
    }

    private static void propagateTop(DecodedInstruction instruction, int top, Deque<DecodedInstruction> worklist) {
        if (instruction.stackTop == 0 && top > 0) {
            instruction.stackTop = top;
            worklist.push(instruction);
        }
    }
}
