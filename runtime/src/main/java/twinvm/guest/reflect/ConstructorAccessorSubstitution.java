package twinvm.guest.reflect;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code jdk.internal.reflect.DirectConstructorHandleAccessor}, to call an {@link Invoker} and not a
 * handle.
 */
@SuppressWarnings("NullAway.Init")
final class ConstructorAccessorSubstitution implements ReflectionAliases.ConstructorAccessor {
    Invoker invoker;

    /** Names the target's constructor. */
    ConstructorAccessorSubstitution(Constructor<?> constructor, @Nullable MethodHandle target) {}

    @Substitute
    @Nullable
    Object invokeImpl(@Nullable Object @Nullable [] arguments) {
        return invoker.call(null, invoker.convertArguments(arguments));
    }
}
