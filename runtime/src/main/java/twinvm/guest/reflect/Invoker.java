package twinvm.guest.reflect;

import java.lang.reflect.Executable;
import org.jspecify.annotations.Nullable;
import twinvm.guest.JdkAliases;
import twinvm.guest.linking.ClassLoading;

/** Calls one method or constructor. The VM generates a subclass for each, once. */
@SuppressWarnings("NullAway.Init")
abstract class Invoker {
    private static final Object[] NO_ARGUMENTS = {};

    private Class<?>[] parameterTypes;

    /** Takes arguments of exactly the parameter types, and boxes the result. */
    public abstract @Nullable Object call(@Nullable Object receiver, @Nullable Object[] arguments);

    /** Initializes {@code type} first, so that an error from its initializer is not wrapped as the callee's. */
    static Invoker of(Executable executable, Class<?> type) {
        ClassLoading.initialize(type);
        Class<?> stub = ClassLoading.getClassById(getStubId(executable, type));
        Invoker invoker = (Invoker) JdkAliases.Unsafe.getUnsafe().allocateInstance(stub);
        invoker.parameterTypes = executable.getParameterTypes();
        return invoker;
    }

    private static native int getStubId(Executable executable, Class<?> type);

    /**
     * Copies the arguments, so that no other thread can change one after it is checked. A mismatch throws what a method
     * handle would, which the JDK's accessor turns into an {@link IllegalArgumentException}.
     */
    final @Nullable Object[] convertArguments(@Nullable Object @Nullable [] arguments) {
        if (arguments == null || arguments.length == 0) {
            return NO_ARGUMENTS;
        }
        @Nullable Object[] converted = new Object[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            Class<?> type = parameterTypes[i];
            converted[i] = type.isPrimitive() ? convertPrimitive(arguments[i], type) : type.cast(arguments[i]);
        }
        return converted;
    }

    private static Object convertPrimitive(@Nullable Object argument, Class<?> type) {
        Object widened = PrimitiveConversions.widen(argument, type);
        if (widened != null) {
            return widened;
        }
        // The JDK's conversion fails too, and its exception is visible as the cause.
        return switch (type.descriptorString().charAt(0)) {
            case 'Z' -> ReflectionAliases.ValueConversions.unboxBoolean(argument, false);
            case 'B' -> ReflectionAliases.ValueConversions.unboxByte(argument, false);
            case 'C' -> ReflectionAliases.ValueConversions.unboxCharacter(argument, false);
            case 'S' -> ReflectionAliases.ValueConversions.unboxShort(argument, false);
            case 'I' -> ReflectionAliases.ValueConversions.unboxInteger(argument, false);
            case 'J' -> ReflectionAliases.ValueConversions.unboxLong(argument, false);
            case 'F' -> ReflectionAliases.ValueConversions.unboxFloat(argument, false);
            default -> ReflectionAliases.ValueConversions.unboxDouble(argument, false);
        };
    }
}
