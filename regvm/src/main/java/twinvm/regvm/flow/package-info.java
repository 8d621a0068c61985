/**
 * Data-flow analyses that do not depend on the encoding. Start at {@link RegisterCode}, which is all that they know of
 * a method. {@link RegisterKinds} is the lattice of the verifiers. A reference map is the registers that hold
 * references and that {@link RegisterLiveness} finds live.
 */
@NullMarked
package twinvm.regvm.flow;

import org.jspecify.annotations.NullMarked;
