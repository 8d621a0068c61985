/**
 * The machine IR that back ends share: instructions with assigned registers, before a target gives them opcodes.
 *
 * <p>In the order of use: {@link RegisterAssignment} gives each web a register of a {@link RegisterFrame}, within the
 * target's {@link RegisterConstraints}. A subclass of {@link InstructionSelection} emits {@link MachineInstruction}s,
 * adding a move wherever a register is too high for its operand field. {@link BlockPlacement} and {@link
 * TailDuplication} order the blocks, and {@link LinearCode} inserts the jumps between them. From that the target
 * encodes its instructions and {@link TryRange}s, and {@link AllocatedCode} derives the metadata.
 *
 * <p>Uses {@code ir}, {@code opt}, {@code regalloc} and {@code backend}.
 */
@NullMarked
package twinvm.translator.backend.mir;

import org.jspecify.annotations.NullMarked;
