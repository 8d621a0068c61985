/**
 * The guest side of class loading: {@link ClassLoading} calls user-defined loaders. {@link FrameMonitors} enforces
 * structured locking in methods for which the verifier cannot prove it.
 */
@NullMarked
package twinvm.guest.linking;

import org.jspecify.annotations.NullMarked;
