/** Times whole processes, from launch to exit, through the launcher. Start at {@link ProcessBenchmark}. */
package twinvm.benchmarks.process;
