package twinvm.translator;

import java.util.List;

/**
 * How one bytecode instruction was translated or optimized.
 *
 * @param offset its bytecode offset
 * @param outcome a short phrase, such as "translated" or "folded into a constant"
 * @param pass the name of the responsible pass, or "" if there is none
 * @param instructions the indexes of the target instructions that were generated from it
 */
public record OptimizationRemark(int offset, String outcome, String pass, List<Integer> instructions) {}
