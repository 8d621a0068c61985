package twinvm.guest.reflect;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Aliases of the JDK's internal types that reflection uses. They are never loaded. */
final class ReflectionAliases {
    private ReflectionAliases() {}

    /** An alias of {@code jdk.internal.reflect.MethodAccessor}. */
    interface MethodAccessor {}

    /** An alias of {@code jdk.internal.reflect.ConstructorAccessor}. */
    interface ConstructorAccessor {}

    /** An alias of {@code jdk.internal.reflect.FieldAccessor}. */
    interface FieldAccessor {}

    /** An alias of {@code jdk.internal.reflect.InstantiationExceptionConstructorAccessorImpl}. */
    static final class FailingConstructorAccessor implements ConstructorAccessor {
        FailingConstructorAccessor(@Nullable String message) {}
    }

    /** An alias of {@code sun.invoke.util.ValueConversions}. */
    static final class ValueConversions {
        private ValueConversions() {}

        static native boolean unboxBoolean(@Nullable Object value, boolean cast);

        static native byte unboxByte(@Nullable Object value, boolean cast);

        static native char unboxCharacter(@Nullable Object value, boolean cast);

        static native short unboxShort(@Nullable Object value, boolean cast);

        static native int unboxInteger(@Nullable Object value, boolean cast);

        static native long unboxLong(@Nullable Object value, boolean cast);

        static native float unboxFloat(@Nullable Object value, boolean cast);

        static native double unboxDouble(@Nullable Object value, boolean cast);
    }

    /** An alias of {@code java.lang.reflect.Method}. */
    static final class RootMethod {
        native void setMethodAccessor(MethodAccessor accessor);
    }

    /** An alias of {@code java.lang.reflect.Constructor}. */
    static final class RootConstructor {
        @Nullable
        RootConstructor root;

        @Nullable
        ConstructorAccessor constructorAccessor;

        native RootConstructor copy();

        native void setConstructorAccessor(ConstructorAccessor accessor);
    }

    /** An alias of {@code java.lang.reflect.Field}. */
    static final class TrustedField {
        boolean trustedFinal;
    }

    /** An alias of {@code jdk.internal.misc.Unsafe}. */
    static final class Unsafe {
        private Unsafe() {}

        static native Unsafe getUnsafe();

        native Object staticFieldBase(Field field);

        native long staticFieldOffset(Field field);

        native long objectFieldOffset(Field field);

        native @Nullable Object getReference(Object base, long offset);

        native void putReference(Object base, long offset, @Nullable Object value);

        native int getInt(Object base, long offset);

        native void putInt(Object base, long offset, int value);

        native long getLong(Object base, long offset);

        native void putLong(Object base, long offset, long value);
    }
}
