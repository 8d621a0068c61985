/**
 * The natives that describe the platform to the library: system properties, environment variables, locale data, and the
 * features that twinvm does not support. Start at {@link PlatformNatives}.
 *
 * <p>Their results are constant during a run, so none is recorded in a replay log. Uses no other group of natives.
 */
@NullMarked
package twinvm.runtime.natives.platform;

import org.jspecify.annotations.NullMarked;
