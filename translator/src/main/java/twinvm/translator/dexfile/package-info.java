/**
 * Writes whole programs as dex files and as smali text. Start at {@link DexFiles}: it desugars the classes, builds the
 * dex definition of each ({@link DexClassBuilder}), and packs them into as few files as the 16-bit index limits allow.
 *
 * <p>Uses {@code desugar}, {@code pipeline} and the packages below that, dexlib2 and baksmali.
 */
@NullMarked
package twinvm.translator.dexfile;

import org.jspecify.annotations.NullMarked;
