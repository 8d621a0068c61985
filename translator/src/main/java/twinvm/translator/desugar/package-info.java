/**
 * Rewrites, in JVM bytecode, what Android lacks: javac's bootstrap methods, dynamic constants and private access
 * between nestmates, and for an old {@link ApiLevel} the code in interfaces. Start at {@link Desugaring}.
 *
 * <p>Only code for a dex file is desugared. A running register VM links all of these as the stack VM does, so that both
 * execute the same program. The rewritten code has no stack map frames: the translator needs none.
 *
 * <p>Uses the root package and the module {@code bootstraps}.
 */
@NullMarked
package twinvm.translator.desugar;

import org.jspecify.annotations.NullMarked;
