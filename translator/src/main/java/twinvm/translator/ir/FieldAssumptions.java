package twinvm.translator.ir;

import java.util.Arrays;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import twinvm.translator.ClassLookup;
import twinvm.translator.ClassNodes;
import twinvm.translator.SourceMethod;

/**
 * What the passes may assume about fields. Only those that the method's own class declares are known: any other could
 * be recompiled as volatile, and accessing a static one could run its class's initializer.
 */
public final class FieldAssumptions {
    /** The flags of an unknown field. No real field is native. */
    private static final int UNKNOWN = Opcodes.ACC_NATIVE;

    private final SourceMethod source;
    private final ClassLookup classes;
    private final String ownType;
    private int[] flagsById = {};

    FieldAssumptions(SourceMethod source, ClassLookup classes) {
        this.source = source;
        this.classes = classes;
        ownType = SsaTypes.toDescriptor(source.owner());
    }

    public boolean isOwnType(String descriptor) {
        return ownType.equals(descriptor);
    }

    /** Whether {@code access} cannot fail to link, runs no class initializer and is not volatile. */
    public boolean isPlain(SsaInstruction access) {
        return (getFlags(access) & (Opcodes.ACC_VOLATILE | UNKNOWN)) == 0;
    }

    /** Whether the instruction accesses a field that is known to be volatile. */
    public boolean isVolatile(SsaInstruction access) {
        return access.symbol instanceof Symbol.FieldRef && (getFlags(access) & Opcodes.ACC_VOLATILE) != 0;
    }

    /** Whether the field keeps its value through thread switches and synchronization. {@code System}'s streams do not (JLS §17.5.4). */
    public boolean isFinal(SsaInstruction access) {
        boolean isInitializer = source.node().name.equals(access.getField().isStatic() ? "<clinit>" : "<init>");
        return (getFlags(access) & Opcodes.ACC_FINAL) != 0
                && !isInitializer
                && !source.owner().equals("java/lang/System");
    }

    private int getFlags(SsaInstruction access) {
        if (access.id >= flagsById.length) {
            flagsById = Arrays.copyOf(flagsById, 2 * access.id + Byte.SIZE);
        }
        if (flagsById[access.id] == 0) {
            flagsById[access.id] = findFlags(access) | Integer.MIN_VALUE; // the sign bit marks it as cached
        }
        return flagsById[access.id];
    }

    boolean isPlain(FieldInsnNode access) {
        boolean isStatic = access.getOpcode() == Opcodes.GETSTATIC || access.getOpcode() == Opcodes.PUTSTATIC;
        return access.owner.equals(source.owner())
                && (findFlags(access.name, access.desc, isStatic) & (Opcodes.ACC_VOLATILE | UNKNOWN)) == 0;
    }

    private int findFlags(SsaInstruction access) {
        Symbol.FieldRef field = access.getField();
        return isOwnType(field.owner()) ? findFlags(field.name(), field.type(), field.isStatic()) : UNKNOWN;
    }

    private int findFlags(String name, String type, boolean isStatic) {
        ClassNode own = classes.findClass(source.owner());
        FieldNode field = own == null ? null : ClassNodes.findDeclaredField(own, name, type);
        return field != null && isStatic == ((field.access & Opcodes.ACC_STATIC) != 0) ? field.access : UNKNOWN;
    }
}
