/**
 * Boots the class library ({@link Boot}) and runs the main thread ({@link MainThread}). No other guest package uses
 * this one.
 */
@NullMarked
package twinvm.guest.launch;

import org.jspecify.annotations.NullMarked;
