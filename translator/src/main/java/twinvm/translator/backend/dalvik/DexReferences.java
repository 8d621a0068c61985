package twinvm.translator.backend.dalvik;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jf.dexlib2.MethodHandleType;
import org.jf.dexlib2.iface.reference.CallSiteReference;
import org.jf.dexlib2.iface.reference.Reference;
import org.jf.dexlib2.iface.value.EncodedValue;
import org.jf.dexlib2.immutable.reference.ImmutableCallSiteReference;
import org.jf.dexlib2.immutable.reference.ImmutableFieldReference;
import org.jf.dexlib2.immutable.reference.ImmutableMethodHandleReference;
import org.jf.dexlib2.immutable.reference.ImmutableMethodProtoReference;
import org.jf.dexlib2.immutable.reference.ImmutableMethodReference;
import org.jf.dexlib2.immutable.reference.ImmutableStringReference;
import org.jf.dexlib2.immutable.reference.ImmutableTypeReference;
import org.jf.dexlib2.immutable.value.ImmutableArrayEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableDoubleEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableFloatEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableIntEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableLongEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableMethodHandleEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableMethodTypeEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableStringEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableTypeEncodedValue;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.translator.SignaturePolymorphism;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.Symbol;

/** Converts the symbols of the SSA form to dexlib2's references. */
final class DexReferences {
    private DexReferences() {}

    /** The reference in the instruction's index field. For a polymorphic call that is the method's declaration. */
    static Reference toReference(SsaInstruction instruction) {
        return switch (requireNonNull(instruction.symbol)) {
            case Symbol.TypeRef type -> new ImmutableTypeReference(type.descriptor());
            case Symbol.FieldRef field -> new ImmutableFieldReference(field.owner(), field.name(), field.type());
            case Symbol.MethodRef method
            when instruction.detail == CallKind.POLYMORPHIC ->
                createMethod(method.owner(), method.name(), SignaturePolymorphism.getDeclaredDescriptor(method.name()));
            case Symbol.MethodRef method -> createMethod(method.owner(), method.name(), method.descriptor());
            case Symbol.StringConstant text -> new ImmutableStringReference(text.value());
            case Symbol.MethodTypeConstant type -> createPrototype(type.descriptor());
            case Symbol.MethodHandleConstant constant -> createMethodHandle(constant.handle());
            case Symbol.CallSite site ->
                createCallSite(site.id(), site.bootstrap(), site.name(), site.descriptor(), site.arguments());
            case Symbol.DynamicConstant dynamic -> createCallSite(dynamic.className(), dynamic.constant());
        };
    }

    private static ImmutableMethodReference createMethod(String ownerType, String name, String descriptor) {
        return new ImmutableMethodReference(
                ownerType, name, SsaTypes.getParameterTypes(descriptor), SsaTypes.getReturnType(descriptor));
    }

    static ImmutableMethodProtoReference createPrototype(String descriptor) {
        return new ImmutableMethodProtoReference(
                SsaTypes.getParameterTypes(descriptor), SsaTypes.getReturnType(descriptor));
    }

    private static ImmutableMethodHandleReference createMethodHandle(Handle handle) {
        int type = switch (handle.getTag()) {
            case Opcodes.H_GETFIELD -> MethodHandleType.INSTANCE_GET;
            case Opcodes.H_GETSTATIC -> MethodHandleType.STATIC_GET;
            case Opcodes.H_PUTFIELD -> MethodHandleType.INSTANCE_PUT;
            case Opcodes.H_PUTSTATIC -> MethodHandleType.STATIC_PUT;
            case Opcodes.H_INVOKEVIRTUAL -> MethodHandleType.INVOKE_INSTANCE;
            case Opcodes.H_INVOKESTATIC -> MethodHandleType.INVOKE_STATIC;
            case Opcodes.H_INVOKESPECIAL -> MethodHandleType.INVOKE_DIRECT;
            case Opcodes.H_NEWINVOKESPECIAL -> MethodHandleType.INVOKE_CONSTRUCTOR;
            default -> MethodHandleType.INVOKE_INTERFACE;
        };
        String owner = SsaTypes.toDescriptor(handle.getOwner());
        if (handle.getTag() <= Opcodes.H_PUTSTATIC) {
            return new ImmutableMethodHandleReference(
                    type, new ImmutableFieldReference(owner, handle.getName(), handle.getDesc()));
        }
        return new ImmutableMethodHandleReference(type, createMethod(owner, handle.getName(), handle.getDesc()));
    }

    private static CallSiteReference createCallSite(
            String site, Handle bootstrap, String name, String type, List<Object> arguments) {
        List<EncodedValue> values =
                arguments.stream().map(DexReferences::encode).toList();
        return new ImmutableCallSiteReference(site, createMethodHandle(bootstrap), name, createPrototype(type), values);
    }

    /** See {@link DynamicConstants}. */
    private static CallSiteReference createCallSite(String owner, ConstantDynamic constant) {
        return createCallSite(
                DynamicConstants.PREFIX + owner + ":" + constant,
                constant.getBootstrapMethod(),
                constant.getName(),
                "()" + constant.getDescriptor(),
                getBootstrapArguments(constant));
    }

    private static List<Object> getBootstrapArguments(ConstantDynamic constant) {
        Object[] arguments = new Object[constant.getBootstrapMethodArgumentCount()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = constant.getBootstrapMethodArgument(i);
        }
        return List.of(arguments);
    }

    private static EncodedValue encode(Object constant) {
        return switch (constant) {
            case String text -> new ImmutableStringEncodedValue(text);
            case Integer number -> new ImmutableIntEncodedValue(number);
            case Long number -> new ImmutableLongEncodedValue(number);
            case Float number -> new ImmutableFloatEncodedValue(number);
            case Double number -> new ImmutableDoubleEncodedValue(number);
            case Handle handle -> new ImmutableMethodHandleEncodedValue(createMethodHandle(handle));
            case Type type
            when type.getSort() == Type.METHOD ->
                new ImmutableMethodTypeEncodedValue(createPrototype(type.getDescriptor()));
            case Type type -> new ImmutableTypeEncodedValue(type.getDescriptor());
            default -> encodeDynamicConstant((ConstantDynamic) constant);
        };
    }

    private static EncodedValue encodeDynamicConstant(ConstantDynamic dynamic) {
        List<EncodedValue> parts = new ArrayList<>();
        parts.add(encode(dynamic.getBootstrapMethod()));
        parts.add(encode(dynamic.getName()));
        parts.add(new ImmutableTypeEncodedValue(dynamic.getDescriptor()));
        for (Object argument : getBootstrapArguments(dynamic)) {
            parts.add(encode(argument));
        }
        return new ImmutableArrayEncodedValue(parts);
    }
}
