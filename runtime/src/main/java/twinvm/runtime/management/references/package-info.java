/**
 * The VM's half of {@code java.lang.ref} and finalization; {@code twinvm.guest.memory} is the guest's. A collection
 * only clears references and queues objects. {@link twinvm.runtime.management.references.ReferenceNatives} then wakes
 * the guest threads that process them, and {@link twinvm.runtime.management.references.SoftReferenceClock} decides
 * which soft references the next collection may clear.
 *
 * <p>Invariant: no guest code runs during a collection.
 */
@NullMarked
package twinvm.runtime.management.references;

import org.jspecify.annotations.NullMarked;
