package twinvm.dispatch.isa;

import twinvm.dispatch.codegen.LoopAssembler;
import twinvm.dispatch.codegen.StackCache;

/**
 * What a source or sink needs to generate its part of a case of the switch loop. Distances are in words from
 * {@code pc}, which stays behind within a superinstruction.
 *
 * @param operandDistance the distance to the instruction's first operand word
 * @param listDistance the distance to its argument list, if it has one
 */
public record CaseContext(
        LoopAssembler code,
        StackCache stackCache,
        CallingConvention convention,
        int operandDistance,
        int listDistance) {}
