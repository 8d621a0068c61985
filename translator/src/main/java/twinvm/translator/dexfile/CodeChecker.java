package twinvm.translator.dexfile;

import org.jf.dexlib2.iface.MethodImplementation;
import twinvm.translator.ClassLookup;
import twinvm.translator.SourceMethod;

/** Verifies each translated method before it is written. It is called from several threads. */
@FunctionalInterface
public interface CodeChecker {
    /** Returns {@code code} or a repaired copy, or throws {@link twinvm.translator.desugar.UnsupportedFeatureException}. */
    MethodImplementation checkCode(SourceMethod method, MethodImplementation code, ClassLookup classes);
}
