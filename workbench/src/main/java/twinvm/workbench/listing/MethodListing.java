package twinvm.workbench.listing;

import java.util.List;
import twinvm.workbench.machines.spi.ListedCode;

/**
 * One method as source, as bytecode, and as the code of one machine.
 *
 * @param name such as {@code com.example.Man.work()I}
 * @param source the lines of its class's source file; empty if that is not available
 * @param bytecode {@link ListedCode#ABSENT} if the input is Dalvik code, or if {@code code} is the bytecode
 */
public record MethodListing(String name, List<String> source, ListedCode bytecode, ListedCode code) {
    /** The text of a source line, or the empty string. */
    public String getSourceLine(int line) {
        return line >= 1 && line <= source.size() ? source.get(line - 1) : "";
    }
}
