package twinvm.translator.backend;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import twinvm.translator.OptimizationRemark;
import twinvm.translator.Origin;

/** What every back end reports about the code of a method. An index is that of a generated instruction. */
public interface TranslatedCode {
    /** The bytecode instruction from which the instruction at {@code index} was generated. */
    Origin getOrigin(int index);

    /** The locations of the local variable table's entries, computed on demand; empty at {@code full}. */
    List<VariableLocation> getVariables();

    /**
     * Every register that a variable is ever bound to, as an empty range. An assignment that needs no instruction can
     * replace a binding before any instruction runs, and then {@link #getVariables} omits that binding.
     */
    List<VariableLocation> getVariableBindings();

    /**
     * The pass that last created or transformed the instruction at {@code index}; empty if there is none, or without the
     * option {@code explain}.
     */
    String getPassName(int index);

    /**
     * Maps an instruction index to the registers that are GC roots while that instruction runs, whether or not they are
     * read again; always empty without the option {@code keepAlive}. Moves and constants map to no register: a
     * collector treats each entry as a use and derives the rest by liveness analysis.
     */
    IntFunction<BitSet> getKeptRegisters();

    /** One remark for each bytecode instruction, in order; empty without the option {@code explain}. */
    List<OptimizationRemark> getRemarks();
}
