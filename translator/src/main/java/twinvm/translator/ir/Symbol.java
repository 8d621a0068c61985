package twinvm.translator.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;

/**
 * A symbolic reference (JVMS §5.1) that an instruction names. Every type in it is a descriptor.
 *
 * <p>The records that passes compare declare {@code equals} and {@code hashCode}. The implicit ones are method handles,
 * which the host would build and compile in every run.
 */
public sealed interface Symbol {
    /** A class or array type. For {@link Op#PARAMETER} it may also be a primitive type. */
    record TypeRef(String descriptor) implements Symbol {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof TypeRef that && descriptor.equals(that.descriptor);
        }

        @Override
        public int hashCode() {
            return descriptor.hashCode();
        }
    }

    /** {@code isStatic} describes the access, not the declaration. */
    record FieldRef(String owner, String name, String type, boolean isStatic) implements Symbol {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof FieldRef that
                    && name.equals(that.name)
                    && owner.equals(that.owner)
                    && type.equals(that.type)
                    && isStatic == that.isStatic;
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    /** The target of any call that is not {@link CallKind#DYNAMIC}. */
    record MethodRef(String owner, String name, String descriptor) implements Symbol {}

    /** A string literal. */
    record StringConstant(String value) implements Symbol {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof StringConstant that && value.equals(that.value);
        }

        @Override
        public int hashCode() {
            return value.hashCode();
        }
    }

    /** A {@code MethodType} constant. */
    record MethodTypeConstant(String descriptor) implements Symbol {}

    /** A {@code MethodHandle} constant. */
    record MethodHandleConstant(Handle handle) implements Symbol {}

    /** An {@code invokedynamic} site. {@code id} is unique, because equal sites are linked separately. */
    record CallSite(String id, Handle bootstrap, String name, String descriptor, List<Object> arguments)
            implements Symbol {}

    /** A dynamic constant of the class with the internal name {@code className}. Loading it can run guest code. */
    record DynamicConstant(String className, ConstantDynamic constant) implements Symbol {}
}
