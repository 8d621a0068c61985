/**
 * Java code that runs inside the guest. It holds the parts of the VM that call other guest code or catch its
 * exceptions, and the substitutions for the JDK's classes. Start at {@code launch.Boot}, then read
 * {@link twinvm.guest.annotations}.
 *
 * <p>The boot loader defines these classes. They pass every access check and appear in no stack trace. Their
 * instructions count as library instructions, so a change here can change the reported counts. The host refers to them
 * only by name.
 */
@NullMarked
package twinvm.guest;

import org.jspecify.annotations.NullMarked;
