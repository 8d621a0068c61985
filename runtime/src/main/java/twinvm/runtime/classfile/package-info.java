/**
 * Class files, and the interface to classes in other formats. Start at {@link ClassDefinition}, then read
 * {@link ClassFile}, which parses with ASM. ASM validates nothing, so {@link FormatCheck} and {@link DeclarationCheck}
 * check an untrusted file, and report each fault with HotSpot's error class and message.
 *
 * <p>Invariant: a definition belongs to no VM, so several VMs can share it.
 *
 * <p>Uses only {@code trap}.
 */
@NullMarked
package twinvm.runtime.classfile;

import org.jspecify.annotations.NullMarked;
