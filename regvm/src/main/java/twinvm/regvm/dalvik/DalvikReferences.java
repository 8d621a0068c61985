package twinvm.regvm.dalvik;

import java.util.List;
import org.jf.dexlib2.iface.reference.CallSiteReference;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodHandleReference;
import org.jf.dexlib2.iface.reference.MethodProtoReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jf.dexlib2.iface.reference.StringReference;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.regvm.dalvik.code.DalvikInstruction;
import twinvm.regvm.dalvik.code.DexConstants;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.linking.InvokeKind;

/** Converts the constant pool reference of an instruction to a {@link SymbolicReference}. */
final class DalvikReferences {
    /** Dalvik has no dynamic constants. A translator encodes one as a call site whose name has this prefix. */
    private static final String CONSTANT_SITE = "constant:";

    private DalvikReferences() {}

    static SymbolicReference of(DalvikInstruction instruction, GuestClass caller) {
        return switch (instruction.opcode()) {
            case CONST_STRING, CONST_STRING_JUMBO ->
                new SymbolicReference.StringConstant(((StringReference) instruction.getReference()).getString());
            case CONST_CLASS ->
                DexDescriptors.isReference(instruction.getType())
                        ? new SymbolicReference.ClassConstant(getClassName(instruction))
                        : new SymbolicReference.PrimitiveClassConstant(instruction.getType());
            case NEW_INSTANCE -> new SymbolicReference.InstanceType(getClassName(instruction));
            case NEW_ARRAY -> new SymbolicReference.ArrayType(getClassName(instruction));
            case CHECK_CAST, INSTANCE_OF, FILLED_NEW_ARRAY, FILLED_NEW_ARRAY_RANGE ->
                new SymbolicReference.ClassReference(getClassName(instruction));
            case INVOKE_STATIC, INVOKE_STATIC_RANGE -> createMethodReference(InvokeKind.STATIC, instruction);
            case INVOKE_DIRECT, INVOKE_DIRECT_RANGE -> createMethodReference(InvokeKind.SPECIAL, instruction);
            case INVOKE_SUPER, INVOKE_SUPER_RANGE -> createSuperCall(instruction, caller);
            case INVOKE_VIRTUAL, INVOKE_VIRTUAL_RANGE -> createMethodReference(InvokeKind.VIRTUAL, instruction);
            case INVOKE_POLYMORPHIC, INVOKE_POLYMORPHIC_RANGE -> createMethodReference(InvokeKind.VIRTUAL, instruction);
            case INVOKE_INTERFACE, INVOKE_INTERFACE_RANGE -> createMethodReference(InvokeKind.INTERFACE, instruction);
            case INVOKE_CUSTOM, INVOKE_CUSTOM_RANGE -> createCallSite((CallSiteReference) instruction.getReference());
            case CONST_METHOD_HANDLE ->
                new SymbolicReference.ComputedConstant(
                        DexConstants.of((MethodHandleReference) instruction.getReference()));
            case CONST_METHOD_TYPE ->
                new SymbolicReference.ComputedConstant(
                        Type.getType(DexDescriptors.of((MethodProtoReference) instruction.getReference())));
            default -> createFieldReference(instruction);
        };
    }

    private static String getClassName(DalvikInstruction instruction) {
        return DexDescriptors.toInternalName(instruction.getType());
    }

    private static SymbolicReference createFieldReference(DalvikInstruction instruction) {
        FieldReference field = instruction.getField();
        return new SymbolicReference.Field(
                DexDescriptors.toInternalName(field.getDefiningClass()),
                field.getName(),
                field.getType(),
                instruction.opcode().isStaticFieldAccessor(),
                instruction.isStore());
    }

    /** Unlike {@code invokespecial}, {@code invoke-super} selects from the superclass even if it names the caller. */
    private static SymbolicReference createSuperCall(DalvikInstruction instruction, GuestClass caller) {
        SymbolicReference.Method call = createMethodReference(InvokeKind.SPECIAL, instruction);
        GuestClass superclass = caller.getSuperclass();
        return superclass != null && call.owner().equals(caller.getName())
                ? new SymbolicReference.Method(call.kind(), superclass.getName(), call.name(), call.descriptor())
                : call;
    }

    private static SymbolicReference.Method createMethodReference(InvokeKind kind, DalvikInstruction instruction) {
        MethodReference method = instruction.getMethod();
        String descriptor = DexDescriptors.of(instruction.getParameterTypes(), instruction.getReturnType());
        return new SymbolicReference.Method(
                kind, DexDescriptors.toInternalName(method.getDefiningClass()), method.getName(), descriptor);
    }

    private static SymbolicReference createCallSite(CallSiteReference site) {
        Handle bootstrap = DexConstants.of(site.getMethodHandle());
        List<Object> arguments = DexConstants.toBootstrapArguments(site.getExtraArguments());
        if (site.getName().startsWith(CONSTANT_SITE)) {
            String type = site.getMethodProto().getReturnType();
            return new SymbolicReference.ComputedConstant(
                    new ConstantDynamic(site.getMethodName(), type, bootstrap, arguments.toArray()));
        }
        return new SymbolicReference.DynamicCallSite(
                site.getName(), site.getMethodName(), DexDescriptors.of(site.getMethodProto()), bootstrap, arguments);
    }
}
