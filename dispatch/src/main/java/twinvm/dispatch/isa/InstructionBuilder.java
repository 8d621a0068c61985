package twinvm.dispatch.isa;

/** Takes the parts of an emitted instruction that are not operand words. */
public interface InstructionBuilder {
    /** Sets the reference that is resolved when the instruction is first executed. */
    InstructionBuilder withReference(SymbolicReference reference);

    /** Sets the operation's constant parameter, for an instruction that needs no linking. */
    InstructionBuilder withConstant(Object constant);

    /** Takes the argument list from the top {@code slotCount} slots of the operand stack. */
    InstructionBuilder withStackArguments(int slotCount);

    /** Takes the argument list from {@code slots}. A long or double lists two slots, and is in the first. */
    InstructionBuilder withArguments(int[] slots);

    /** Sets the slot that receives a call's result. By default it is the first slot of the callee's frame. */
    InstructionBuilder withResultSlot(int slot);

    /** Sets the target of a jump, as an instruction index. */
    InstructionBuilder withTarget(int targetIndex);

    /** Sets the cases of a switch: ascending {@code keys}, and the instruction index for each. */
    InstructionBuilder withCases(int[] keys, int[] targetIndexes, int defaultIndex);
}
