/**
 * Child processes of the host's {@code java}. {@link HostJava} starts all of them. {@link HostRun} runs a guest program
 * there, as the reference for its behaviour. {@link AotCache} shortens the start-up of twinvm itself. Uses {@code run} and the packages below it.
 */
@NullMarked
package twinvm.workbench.host;

import org.jspecify.annotations.NullMarked;
