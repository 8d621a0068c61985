package twinvm.dispatch.loop;

import java.util.List;
import twinvm.dispatch.isa.Handler;

/**
 * One case of a loop.
 *
 * @param handlers a single handler, or those of a superinstruction
 * @param weight the expected number of dispatches to it, per thousand
 */
record LoopCase(List<Handler> handlers, int weight) {}
