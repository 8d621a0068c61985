/**
 * Opens what the user names as PROGRAM, as a class path and a main class. Start at {@link ProgramOpener}; it returns a
 * {@link ProgramCode}, whose {@link ClassPath} has one {@link ClassPathEntry} for each kind of input.
 *
 * <p>Invariant: all program input is read here, within the limits of {@link twinvm.workbench.files.InputLimits}, and a
 * malformed file causes an {@link twinvm.workbench.InputException} that names it.
 *
 * <p>Uses {@code files} and {@code text}. It never starts a VM.
 */
@NullMarked
package twinvm.workbench.program;

import org.jspecify.annotations.NullMarked;
