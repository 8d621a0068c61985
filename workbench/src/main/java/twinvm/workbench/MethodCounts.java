package twinvm.workbench;

import java.util.Map;

/**
 * The counts of one method in a run, excluding its callees.
 *
 * @param name class, method and descriptor, such as {@code com.example.Man.work()I}
 * @param calls how often it was entered
 * @param counts its metrics
 * @param executions how often each instruction started, by offset: in bytes for bytecode, in code units for Dalvik
 */
public record MethodCounts(String name, long calls, Counts counts, Map<Integer, Long> executions) {}
