/**
 * The natives of {@code java.util.zip}: compression, which the host's zlib performs, and checksums. Start at
 * {@link ZipNatives}.
 *
 * <p>Uses {@code offheap}, and no other group of natives.
 */
@NullMarked
package twinvm.runtime.natives.zip;

import org.jspecify.annotations.NullMarked;
