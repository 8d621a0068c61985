/**
 * The options of the run-time data areas. {@link twinvm.runtime.management.options.MemoryFlags} parses HotSpot's flags
 * into {@link twinvm.runtime.management.options.MemoryOptions}, and {@link
 * twinvm.runtime.management.options.CollectorRegistry} is the only class that names the collectors.
 *
 * <p>The package uses {@code flags}, {@code logging}, {@code gc} and the collectors' providers.
 */
@NullMarked
package twinvm.runtime.management.options;

import org.jspecify.annotations.NullMarked;
