/**
 * The run-time data areas as a user sees them: their limits, and the logs, reports, dumps and beans that show them.
 * Start at {@link twinvm.runtime.management.DataAreas}, which applies the options to one VM; {@link
 * twinvm.runtime.management.MemoryNatives} is the guest's view.
 *
 * <p>The subpackages, each of which may use those before it: {@code options} (flags), {@code metaspace} (class
 * accounting and unloading), {@code references} (the daemon threads and the soft-reference clock), {@code beans} and
 * {@code diagnostics}.
 *
 * <p>Nothing here knows which collector is in use: spaces, pools and log formats come from its {@link
 * twinvm.runtime.gc.CollectorConfiguration}. The package may use classes, objects, threads and the native-call API,
 * none of which uses it.
 */
@NullMarked
package twinvm.runtime.management;

import org.jspecify.annotations.NullMarked;
