/**
 * Substitutions for core classes that depend on HotSpot's natives or are slow to initialize. Each is independent of the
 * others.
 */
@NullMarked
package twinvm.guest.lang;

import org.jspecify.annotations.NullMarked;
