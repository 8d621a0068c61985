package twinvm.guest.reflect;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code jdk.internal.reflect.DirectMethodHandleAccessor}, to call an {@link Invoker} and not a handle. */
@SuppressWarnings("NullAway.Init")
final class MethodAccessorSubstitution implements ReflectionAliases.MethodAccessor {
    Invoker invoker;

    /** Names the target's constructor. */
    MethodAccessorSubstitution(Method method, @Nullable MethodHandle target, boolean hasCallerParameter) {}

    @Substitute
    private @Nullable Object invokeImpl(@Nullable Object receiver, @Nullable Object @Nullable [] arguments) {
        return invoker.call(receiver, invoker.convertArguments(arguments));
    }

    /** A caller-sensitive method finds the same {@code caller} on the stack. */
    @Substitute
    private @Nullable Object invokeImpl(
            @Nullable Object receiver, @Nullable Object @Nullable [] arguments, Class<?> caller) {
        return invokeImpl(receiver, arguments);
    }
}
