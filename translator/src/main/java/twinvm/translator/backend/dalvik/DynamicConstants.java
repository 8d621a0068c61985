package twinvm.translator.backend.dalvik;

/**
 * How dynamic constants (JVMS §4.4.13), which Dalvik lacks, appear in translated code.
 *
 * <p>An {@code ldc} of one becomes an {@code invoke-custom} without arguments, of a call site whose name starts with
 * {@link #PREFIX}. The site's method handle, method name and extra arguments are the constant's bootstrap method, name
 * and arguments, and its prototype is {@code ()T} for a constant of type T. Equal constants have equal site names.
 *
 * <p>A dynamic constant among bootstrap arguments is an {@code ArrayEncodedValue}, which no other argument can be: the
 * bootstrap method handle, the name as a string, the type as a type, and then its own arguments.
 */
public final class DynamicConstants {
    public static final String PREFIX = "constant:";

    private DynamicConstants() {}
}
