/**
 * How a machine describes itself. Start at {@link MachineDescriptor}, then read {@link InstructionSet}.
 *
 * <p>An instruction set is a table with one {@link OpcodeDefinition} for each opcode. A row binds its opcode to a
 * {@link Handler}: an operation, the {@link OperandSource} of each operand, and the {@link ResultSink} or
 * {@link ControlFlow} that consumes the result. A {@link CallingConvention} says where arguments and results are. A
 * {@link MethodDecoder} reads a method into a {@link CodeBuilder}, and its {@link MethodMetadata} holds the reference
 * maps and the line table.
 *
 * <p>Invariant: everything in which machines differ is behind these types, so the packages that use them never test
 * which machine they serve. A machine can implement sources, sinks and a calling convention of its own.
 *
 * <p>Uses {@code operations} and {@code codegen}. With {@code operations}, it is all that a machine needs of this module.
 */
@NullMarked
package twinvm.dispatch.isa;

import org.jspecify.annotations.NullMarked;
