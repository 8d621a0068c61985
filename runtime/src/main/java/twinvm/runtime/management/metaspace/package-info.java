/**
 * The size limit of the method area, and class unloading; see {@link twinvm.runtime.management.metaspace.Metaspace}.
 *
 * <p>Invariant: the classes of one user-defined loader are unloaded together, and only in a full collection that finds
 * no reference to the loader, no instance and no active frame. A weak hidden class is unloaded by itself.
 */
@NullMarked
package twinvm.runtime.management.metaspace;

import org.jspecify.annotations.NullMarked;
