/**
 * The guest's half of memory management. The collector only finds unreachable objects; {@link
 * twinvm.guest.memory.Daemons} holds the threads that then enqueue references, run cleaners and call finalizers. {@code
 * MemoryBeanSubstitutions} connects the library's memory beans to the natives of {@code MemoryQueries}.
 *
 * <p>This code runs only on the guest. Its natives are bound by name in {@code twinvm.runtime.management}.
 */
@NullMarked
package twinvm.guest.memory;

import org.jspecify.annotations.NullMarked;
