package twinvm.guest.linking;

import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.ClassLoader}, with the natives that define and find classes. */
final class ClassDefinitionSubstitution {
    // The flags of defineClass0.
    private static final int NESTMATE = 1;
    private static final int HIDDEN = 2;
    private static final int STRONG = 4;

    /** Null unless the loader can load several classes at once. */
    @Alias
    @Nullable
    ConcurrentHashMap<String, Object> parallelLockMap;

    /** The index of the VM's {@code ClassLoaderData} for this loader. */
    int numberInVm;

    private ClassDefinitionSubstitution() {}

    @Substitute
    static Class<?> defineClass1(
            @Nullable ClassLoader loader,
            @Nullable String name,
            byte[] bytes,
            int offset,
            int length,
            @Nullable ProtectionDomain domain,
            @Nullable String source) {
        String origin = source == null ? "__JVM_DefineClass__" : source;
        return initializeMirror(
                ClassLoading.define(loader, name, copyRange(bytes, offset, length), origin), domain, null);
    }

    @Substitute
    static Class<?> defineClass2(
            ClassLoader loader,
            @Nullable String name,
            ByteBuffer buffer,
            int offset,
            int length,
            @Nullable ProtectionDomain domain,
            @Nullable String source) {
        byte[] bytes = new byte[length];
        buffer.get(offset, bytes);
        return defineClass1(loader, name, bytes, 0, length, domain, source);
    }

    /** Called by {@code Lookup}, also for hidden classes. */
    @Substitute
    static Class<?> defineClass0(
            @Nullable ClassLoader loader,
            Class<?> lookup,
            String name,
            byte[] bytes,
            int offset,
            int length,
            @Nullable ProtectionDomain domain,
            boolean initialize,
            int flags,
            @Nullable Object classData) {
        byte[] content = copyRange(bytes, offset, length);
        int id = (flags & HIDDEN) == 0
                ? ClassLoading.define(loader, name, content, lookup.getName())
                : ClassLoading.defineHidden(
                        lookup, null, content, lookup.getName(), (flags & NESTMATE) != 0, (flags & STRONG) != 0);
        Class<?> type = initializeMirror(id, domain, classData);
        if (initialize) {
            ClassLoading.initialize(type);
        } else {
            ClassLoading.verify(type);
        }
        return type;
    }

    private static byte[] copyRange(byte[] bytes, int offset, int length) {
        if (offset < 0 || length < 0 || offset > bytes.length - length) {
            throw new ArrayIndexOutOfBoundsException("Array region " + offset + ".." + ((long) offset + length)
                    + " out of bounds for length " + bytes.length);
        }
        return length == bytes.length ? bytes : Arrays.copyOfRange(bytes, offset, offset + length);
    }

    private static Class<?> initializeMirror(int id, @Nullable ProtectionDomain domain, @Nullable Object classData) {
        Class<?> type = ClassLoading.getClassById(id);
        ((ForNameSubstitution) (Object) type).protectionDomain = domain;
        ((ForNameSubstitution) (Object) type).classData = classData;
        return type;
    }

    @Substitute
    static @Nullable Class<?> findBootstrapClass(String name) {
        return ClassLoading.find(null, name);
    }

    @Substitute
    @Nullable
    Class<?> findLoadedClass0(@Nullable String name) {
        return name == null ? null : ClassLoading.findLoaded((ClassLoader) (Object) this, name);
    }
}
