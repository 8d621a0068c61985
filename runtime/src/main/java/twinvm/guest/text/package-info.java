/**
 * Fast paths for locale data, whose lookup in the library takes millions of instructions. The host runs the same JDK,
 * so {@link HostLocales} gets from it the few strings that {@code printf} and {@code Scanner} need. The guest still
 * does all formatting and parsing, and reads all other locale data itself.
 */
@NullMarked
package twinvm.guest.text;

import org.jspecify.annotations.NullMarked;
