/**
 * Resolution and initialization (JVMS §5.4.3 and §5.5): turns the symbolic references in code into classes, fields and
 * methods. An engine calls {@link Linker} the first time that an instruction runs, and caches the result. Start there,
 * then read {@link MemberLookup}, {@link AccessControl} and {@link ClassInitializer}.
 *
 * <p>Invariant: resolution may trap, to load or initialize a class, and is then repeated from its start.
 *
 * <p>Uses {@code threads} and the packages below it. It reaches the verifier through {@link BytecodeAnalysis}, and
 * package {@code invoke} through {@link DynamicLinkage}.
 */
@NullMarked
package twinvm.runtime.linking;

import org.jspecify.annotations.NullMarked;
