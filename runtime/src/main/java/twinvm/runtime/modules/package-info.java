/**
 * The VM's half of the module system (JVMS §5.3.6). The guest's half is {@code twinvm.guest.modules}.
 *
 * <p>{@link LauncherOptions} holds what the command line says. {@link ModuleResolver} turns that into the {@link
 * ModuleGraph} of one program, which every VM that runs the program shares. Each VM has a {@link BootLayer} of {@link
 * GuestModule}s, which add what the program grants while it runs, and which linking consults.
 *
 * <p>Uses nothing else in the runtime.
 */
@NullMarked
package twinvm.runtime.modules;

import org.jspecify.annotations.NullMarked;
