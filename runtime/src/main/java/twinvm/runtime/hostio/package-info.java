/**
 * The single interface between a guest and the host: the clock, entropy, standard streams and files. Start at
 * {@link HostEnvironment}, then read {@link HostIo} and its three implementations.
 *
 * <p>A comparison runs a program many times, and every run must see the same input. The first run uses a
 * {@link RecordingHostIo}, which appends each response to a {@link ReplayLog}. Every later run uses a
 * {@link ReplayingHostIo}, which returns the recorded responses.
 *
 * <p>Invariants: a replay changes no file. Requests and responses are host values, never guest references. Files are
 * accessed through the host's Java API, never through that of an operating system.
 *
 * <p>Uses {@code trap} and nothing else in the runtime.
 */
@NullMarked
package twinvm.runtime.hostio;

import org.jspecify.annotations.NullMarked;
