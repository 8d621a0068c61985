/**
 * HotSpot's unified logging ({@code -Xlog}). {@link twinvm.runtime.logging.LogConfiguration} parses one flag, and
 * {@link twinvm.runtime.logging.UnifiedLog} sends each message of a {@link twinvm.runtime.logging.LogTopic} to the
 * outputs that selected it.
 *
 * <p>Invariant: no file is created or renamed before {@code UnifiedLog.openFiles} has checked every path.
 *
 * <p>The package uses only {@code flags}.
 */
@NullMarked
package twinvm.runtime.logging;

import org.jspecify.annotations.NullMarked;
