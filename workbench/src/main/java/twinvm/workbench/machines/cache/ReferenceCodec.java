package twinvm.workbench.machines.cache;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.dispatch.isa.SymbolicReference.ArrayType;
import twinvm.dispatch.isa.SymbolicReference.ClassConstant;
import twinvm.dispatch.isa.SymbolicReference.ClassReference;
import twinvm.dispatch.isa.SymbolicReference.ComputedConstant;
import twinvm.dispatch.isa.SymbolicReference.DeclaringClass;
import twinvm.dispatch.isa.SymbolicReference.DynamicCallSite;
import twinvm.dispatch.isa.SymbolicReference.Field;
import twinvm.dispatch.isa.SymbolicReference.InstanceType;
import twinvm.dispatch.isa.SymbolicReference.Method;
import twinvm.dispatch.isa.SymbolicReference.PrimitiveClassConstant;
import twinvm.dispatch.isa.SymbolicReference.StringConstant;
import twinvm.dispatch.isa.SymbolicReference.Unlinkable;
import twinvm.runtime.cache.ByteReader;
import twinvm.runtime.cache.ByteWriter;
import twinvm.runtime.linking.DynamicLinkage;
import twinvm.runtime.linking.InvokeKind;

/** Encodes symbolic references and loadable constants (JVMS §4.4), each as a tag letter and its components. */
final class ReferenceCodec {
    private static final InvokeKind[] INVOKE_KINDS = InvokeKind.values();

    private ReferenceCodec() {}

    static void writeReference(ByteWriter out, SymbolicReference reference) {
        switch (reference) {
            case Method method -> {
                out.writeInt('M').writeInt(method.kind().ordinal());
                out.writeString(method.owner()).writeString(method.name()).writeString(method.descriptor());
            }
            case Field field -> {
                out.writeInt('F').writeString(field.owner()).writeString(field.name());
                out.writeString(field.descriptor())
                        .writeBoolean(field.isStatic())
                        .writeBoolean(field.isWrite());
            }
            case StringConstant(String text) -> out.writeInt('S').writeString(text);
            case InstanceType(String name) -> out.writeInt('I').writeString(name);
            case ClassReference(String name) -> out.writeInt('R').writeString(name);
            case ArrayType(String name) -> out.writeInt('A').writeString(name);
            case ClassConstant(String name) -> out.writeInt('C').writeString(name);
            case PrimitiveClassConstant(String descriptor) -> out.writeInt('P').writeString(descriptor);
            case DeclaringClass() -> out.writeInt('T');
            case ComputedConstant(Object constant) -> writeConstant(out.writeInt('K'), constant);
            case DynamicCallSite site -> {
                writeConstant(out.writeInt('D'), site.key());
                writeConstant(out.writeString(site.name()).writeString(site.descriptor()), site.bootstrap());
                writeConstants(out, site.arguments().toArray());
            }
            case Unlinkable _ -> throw new IllegalArgumentException("only dex input has a reference like " + reference);
        }
    }

    static SymbolicReference readReference(ByteReader in) {
        int tag = in.readInt();
        return switch (tag) {
            case 'M' -> new Method(INVOKE_KINDS[in.readInt()], in.readString(), in.readString(), in.readString());
            case 'F' ->
                new Field(in.readString(), in.readString(), in.readString(), in.readBoolean(), in.readBoolean());
            case 'S' -> new StringConstant(in.readString());
            case 'I' -> new InstanceType(in.readString());
            case 'R' -> new ClassReference(in.readString());
            case 'A' -> new ArrayType(in.readString());
            case 'C' -> new ClassConstant(in.readString());
            case 'P' -> new PrimitiveClassConstant(in.readString());
            case 'T' -> new DeclaringClass();
            case 'K' -> new ComputedConstant(readConstant(in));
            case 'D' ->
                new DynamicCallSite(
                        readConstant(in),
                        in.readString(),
                        in.readString(),
                        (Handle) readConstant(in),
                        List.of(readConstants(in)));
            default -> throw new IllegalStateException("unknown reference tag " + tag + " in cached code");
        };
    }

    private static void writeConstant(ByteWriter out, Object constant) {
        switch (constant) {
            case String text -> out.writeInt('S').writeString(text);
            case Integer number -> out.writeInt('I').writeInt(number);
            case Long number -> out.writeInt('J').writeLong(number);
            case Float number -> out.writeInt('F').writeInt(Float.floatToRawIntBits(number));
            case Double number -> out.writeInt('D').writeLong(Double.doubleToRawLongBits(number));
            case Type type -> out.writeInt('T').writeString(type.getDescriptor());
            case Handle handle -> {
                out.writeInt('H').writeInt(handle.getTag()).writeString(handle.getOwner());
                out.writeString(handle.getName()).writeString(handle.getDesc()).writeBoolean(handle.isInterface());
            }
            case ConstantDynamic dynamic -> {
                out.writeInt('K').writeString(dynamic.getName()).writeString(dynamic.getDescriptor());
                writeConstant(out, dynamic.getBootstrapMethod());
                writeConstants(out, DynamicLinkage.getBootstrapArguments(dynamic));
            }
            default -> throw new IllegalArgumentException("not a loadable constant: " + constant);
        }
    }

    private static Object readConstant(ByteReader in) {
        int tag = in.readInt();
        return switch (tag) {
            case 'S' -> in.readString();
            case 'I' -> in.readInt();
            case 'J' -> in.readLong();
            case 'F' -> Float.intBitsToFloat(in.readInt());
            case 'D' -> Double.longBitsToDouble(in.readLong());
            case 'T' -> Type.getType(in.readString());
            case 'H' -> new Handle(in.readInt(), in.readString(), in.readString(), in.readString(), in.readBoolean());
            case 'K' ->
                new ConstantDynamic(in.readString(), in.readString(), (Handle) readConstant(in), readConstants(in));
            default -> throw new IllegalStateException("unknown constant tag " + tag + " in cached code");
        };
    }

    private static void writeConstants(ByteWriter out, Object[] constants) {
        out.writeInt(constants.length);
        for (Object constant : constants) {
            writeConstant(out, constant);
        }
    }

    private static Object[] readConstants(ByteReader in) {
        Object[] constants = new Object[in.readInt()];
        Arrays.setAll(constants, _ -> readConstant(in));
        return constants;
    }
}
