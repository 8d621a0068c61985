package twinvm.translator.backend.dalvik;

import org.jf.dexlib2.iface.MethodImplementation;
import twinvm.translator.backend.TranslatedCode;

/** A method's Dalvik code. An index refers to {@code getImplementation().getInstructions()}, payloads included. */
public interface TranslatedMethod extends TranslatedCode {
    /** The instructions, try blocks and register count. Debug items are built on demand. */
    MethodImplementation getImplementation();

    /** The encoded size in 16-bit units. */
    int getCodeUnits();
}
