/**
 * File access for all commands. {@link InputLimits} bounds what is read, and {@link OutputFile} writes atomically and
 * never replaces an input. An I/O error on a user's file becomes an {@link twinvm.workbench.InputException} that names
 * it. Uses no other subpackage.
 */
@NullMarked
package twinvm.workbench.files;

import org.jspecify.annotations.NullMarked;
