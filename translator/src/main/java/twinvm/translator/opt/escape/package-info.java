/**
 * Escape analysis, which {@code -XX:+DoEscapeAnalysis} enables. Start at {@link EscapeAnalysis}.
 *
 * <p>An object that is visible only to the allocating method, and to small methods with a known target, need not be
 * allocated. {@link EscapeChecker} decides that, {@link Inlining} inlines those methods, and {@link ScalarReplacement}
 * turns the object's fields into SSA values. The result depends on other classes, and each instruction links with the
 * access rights of the method that it came from, so it cannot be written to a dex file.
 *
 * <p>Uses {@code ir}, and {@code frontend} to build the inlined methods.
 */
@NullMarked
package twinvm.translator.opt.escape;

import org.jspecify.annotations.NullMarked;
