package twinvm.guest.lang;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** One frame that a {@link StackWalker} shows. The VM allocates it and sets the first four fields. */
@SuppressWarnings("NullAway.Init")
final class WalkedFrame implements StackWalker.StackFrame {
    private StackTraceElement element;
    Class<?> owner;
    private String descriptor;
    private int offset;
    boolean retainsClass;

    boolean isReflection() {
        return owner == Method.class
                || owner == Constructor.class
                || getClassName().startsWith("jdk.internal.reflect.Direct");
    }

    @Override
    public Class<?> getDeclaringClass() {
        if (!retainsClass) {
            throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
        }
        return owner;
    }

    @Override
    public MethodType getMethodType() {
        return MethodType.fromMethodDescriptorString(
                descriptor, getDeclaringClass().getClassLoader());
    }

    @Override
    public String getDescriptor() {
        return descriptor;
    }

    @Override
    public String getClassName() {
        return element.getClassName();
    }

    @Override
    public String getMethodName() {
        return element.getMethodName();
    }

    @Override
    public int getByteCodeIndex() {
        return offset;
    }

    @Override
    public @Nullable String getFileName() {
        return element.getFileName();
    }

    @Override
    public int getLineNumber() {
        return element.getLineNumber();
    }

    @Override
    public boolean isNativeMethod() {
        return element.isNativeMethod();
    }

    @Override
    public StackTraceElement toStackTraceElement() {
        return element;
    }

    @Override
    public String toString() {
        return element.toString();
    }
}
