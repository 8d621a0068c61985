package twinvm.guest.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code jdk.internal.reflect.ReflectionFactory}, to return this package's accessors. */
final class ReflectionFactorySubstitution {
    // Method and Constructor cache an accessor only once java.lang.invoke has started, so these two cache it
    // themselves.

    @Substitute
    ReflectionAliases.MethodAccessor newMethodAccessor(Method method, boolean callerSensitive) {
        MethodAccessorSubstitution accessor = new MethodAccessorSubstitution(method, null, false);
        accessor.invoker = Invoker.of(method, method.getDeclaringClass());
        ((ReflectionAliases.RootMethod) (Object) method).setMethodAccessor(accessor);
        return accessor;
    }

    @Substitute
    ReflectionAliases.ConstructorAccessor newConstructorAccessor(Constructor<?> constructor) {
        ReflectionAliases.ConstructorAccessor accessor =
                createConstructorAccessor(constructor, constructor.getDeclaringClass());
        ((ReflectionAliases.RootConstructor) (Object) constructor).setConstructorAccessor(accessor);
        return accessor;
    }

    private static ReflectionAliases.ConstructorAccessor createConstructorAccessor(
            Constructor<?> constructor, Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())) {
            return new ReflectionAliases.FailingConstructorAccessor(null);
        }
        if (type == Class.class) {
            return new ReflectionAliases.FailingConstructorAccessor("Can not instantiate java.lang.Class");
        }
        ConstructorAccessorSubstitution accessor = new ConstructorAccessorSubstitution(constructor, null);
        accessor.invoker = Invoker.of(constructor, type);
        return accessor;
    }

    @Substitute
    ReflectionAliases.FieldAccessor newFieldAccessor(Field field, boolean isAccessible) {
        boolean mayWrite = !Modifier.isFinal(field.getModifiers())
                || (isAccessible && !((ReflectionAliases.TrustedField) (Object) field).trustedFinal);
        return new UnsafeFieldAccessor(field, mayWrite);
    }

    /** For deserialization: allocates an instance of {@code type}, and runs only a superclass's constructor on it. */
    @Substitute
    Constructor<?> generateConstructor(Class<?> type, Constructor<?> inherited) {
        ReflectionAliases.RootConstructor given = (ReflectionAliases.RootConstructor) (Object) inherited;
        ReflectionAliases.RootConstructor copy = (given.root == null ? given : given.root).copy();
        copy.constructorAccessor = createConstructorAccessor(inherited, type);
        Constructor<?> constructor = (Constructor<?>) (Object) copy;
        constructor.setAccessible(true);
        return constructor;
    }
}
