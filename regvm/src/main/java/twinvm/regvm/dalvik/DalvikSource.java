package twinvm.regvm.dalvik;

import twinvm.runtime.classes.GuestMethod;

/** Supplies the register machine with Dalvik code. */
@FunctionalInterface
public interface DalvikSource {
    /** The code of {@code method}, which is neither abstract nor native. If it traps, it is called again. */
    DalvikBody getBody(GuestMethod method);
}
