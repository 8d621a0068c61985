package twinvm.dispatch.isa;

/**
 * Everything in which one machine differs from another.
 *
 * @param name the value of {@code --vm}, including any parameters
 * @param instructionSet the opcode table, the calling convention and the frame display
 * @param decoder the source of each method's code and of its reference maps
 */
public record MachineDescriptor(String name, InstructionSet instructionSet, MethodDecoder decoder) {}
