/** Guest code that needs no substitution, so that a real JVM can run it too and the two results can be compared. */
@NullMarked
package twinvm.guest.result;

import org.jspecify.annotations.NullMarked;
