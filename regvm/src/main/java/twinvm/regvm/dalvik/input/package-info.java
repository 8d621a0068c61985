/**
 * Reads dex and smali input. {@link SmaliAssembler} assembles text to dex, {@link DexImage} validates the bytes of one
 * dex file, and {@link DexClasses} presents the classes of several as the runtime expects them: an ASM {@code
 * ClassNode} without code, and each method's instructions on request.
 *
 * <p>Every fault in the input is reported as a {@link DexInputException} that names the file. This package performs no
 * I/O. Uses {@code code}.
 */
@NullMarked
package twinvm.regvm.dalvik.input;

import org.jspecify.annotations.NullMarked;
