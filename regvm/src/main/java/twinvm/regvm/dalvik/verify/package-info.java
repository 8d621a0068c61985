/**
 * Computes the type of each register at each instruction. One data-flow analysis is both the verifier, with ART's
 * rules, and the source of the collector's reference maps.
 *
 * <p>Start at {@link RegisterFlow}. {@link TransferFunction} is the effect of one instruction, {@link RegisterKinds}
 * the lattice for Dalvik's untyped constants, and {@link ReferenceTypes} adds classes to it for untrusted code. {@link
 * MonitorFlow} pairs monitors. {@link LinkageChecks} finds the failures that ART defers to run time.
 *
 * <p>Uses {@code code}, and accesses classes only through {@link ClassHierarchy}.
 */
@NullMarked
package twinvm.regvm.dalvik.verify;

import org.jspecify.annotations.NullMarked;
