/**
 * The Java API of twinvm. Open a {@link Program}, hand it to a {@link Workbench}, and read the {@link Run} or
 * {@link Comparison} that comes back.
 *
 * <pre>{@code
 * try (Program program = Program.open(Path.of("Sieve.java"))) {
 *     for (Run run : new Workbench(program).compare().runs()) {
 *         System.out.println(run.configuration().label() + ": " + run.app().instructions());
 *     }
 * }
 * }</pre>
 *
 * <p>This package is the whole public API. Its subpackages serve twinvm's other modules and may change in any release.
 * Each uses only those to its left:
 *
 * <pre>{@code
 * text, files < program < machines < run < host < dexfile, listing, timing, trace < compare < report
 * }</pre>
 */
@NullMarked
package twinvm.workbench;

import org.jspecify.annotations.NullMarked;
