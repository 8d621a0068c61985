/**
 * Whole programs as dex files. {@link DexOutput} writes the output of twinvm's translator, after {@link
 * VerifierRepairs} has checked each method by ART's rules. {@link D8} runs Android's compiler for comparison. Uses
 * {@code host} and the packages below it.
 */
@NullMarked
package twinvm.workbench.dexfile;

import org.jspecify.annotations.NullMarked;
