package twinvm.stackvm.verify;

import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.bootstraps.BlockAnalyzer;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.classfile.ClassStructure;
import twinvm.runtime.classfile.ConstantPool;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.runtime.classfile.NameSyntax;
import twinvm.stackvm.opcodes.OpcodeForms;

/** The static constraints of JVMS §4.9.1, which also apply to unreachable instructions. */
final class StaticConstraints {
    // Opcodes that ASM's tree hides.
    private static final int LDC_W = 19;
    private static final int LDC2_W = 20;
    private static final int JSR_W = 201;

    private final ClassReader reader;
    private final ConstantPool pool;
    private final ClassStructure structure;
    private final int version;

    StaticConstraints(ClassFile file) {
        reader = file.getReader();
        pool = new ConstantPool(reader);
        structure = new ClassStructure(reader);
        version = (char) file.getNode().version;
    }

    /** {@code index} is the index of {@code method} in its class file. */
    void check(GuestMethod method, int index, MethodBytecode code) {
        int start =
                structure.findAttribute(structure.getMethodAttributeTable(index), "Code") + ClassStructure.INSTRUCTIONS;
        for (int offset : code.offsets()) {
            if (reader.readByte(start + offset) > JSR_W) {
                throw ClassVerifier.createVerifyError(method, offset, "Bad instruction");
            }
        }
        MethodNode node = code.node();
        int count = 0;
        for (AbstractInsnNode instruction : node.instructions) {
            if (instruction.getOpcode() >= 0) {
                int offset = code.offsets()[count++];
                if (!hasLegalConstant(start + offset, instruction)) {
                    throw ClassVerifier.createVerifyError(method, offset, "Illegal type of constant pool entry");
                } else if (!MethodBytecode.areAtInstructionBoundaries(BlockAnalyzer.getTargets(instruction))) {
                    throw ClassVerifier.createVerifyError(method, offset, "Illegal target of jump or branch");
                } else if (!hasLegalOperands(instruction, node.maxLocals)) {
                    throw ClassVerifier.createVerifyError(method, offset, "Illegal operand");
                }
            }
        }
        checkTables(method, node);
    }

    private static void checkTables(GuestMethod method, MethodNode node) {

        for (TryCatchBlockNode block : node.tryCatchBlocks) {
            if (!MethodBytecode.areAtInstructionBoundaries(List.of(block.start, block.end, block.handler))) {
                throw ClassVerifier.createVerifyError(method, -1, "Illegal exception table range");
            }
        }
    }

    private boolean hasLegalConstant(int position, AbstractInsnNode instruction) {
        int opcode = reader.readByte(position);
        // At least the exception table's length follows, so these two bytes are always in the file.
        int tag = opcode == LDC ? pool.getTag(reader.readByte(position + 1)) : pool.getTagAt(position + 1);
        return switch (opcode) {
            case LDC, LDC_W, LDC2_W ->
                ConstantPool.isLoadable(tag)
                        && (tag != ConstantPool.CLASS || version >= Opcodes.V1_5)
                        && OpcodeForms.isWideConstant(((LdcInsnNode) instruction).cst) == (opcode == LDC2_W);
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> tag == ConstantPool.FIELD;
            case INVOKEVIRTUAL -> tag == ConstantPool.METHOD;
            case INVOKESPECIAL, INVOKESTATIC ->
                tag == ConstantPool.METHOD || (tag == ConstantPool.INTERFACE_METHOD && version >= Opcodes.V1_8);
            case INVOKEINTERFACE ->
                tag == ConstantPool.INTERFACE_METHOD
                        && reader.readUnsignedShort(position + 3)
                                == Type.getArgumentsAndReturnSizes(((MethodInsnNode) instruction).desc)
                                        >> 2
                                        << Byte.SIZE;
            case INVOKEDYNAMIC -> tag == ConstantPool.INVOKE_DYNAMIC && reader.readUnsignedShort(position + 3) == 0;
            case NEW, ANEWARRAY, CHECKCAST, INSTANCEOF, MULTIANEWARRAY -> tag == ConstantPool.CLASS;
            default -> true;
        };
    }

    private boolean hasLegalOperands(AbstractInsnNode instruction, int maxLocals) {
        int opcode = instruction.getOpcode();
        if (opcode == JSR || opcode == RET) {
            return version < V1_7;
        }
        return switch (instruction) {
            case VarInsnNode local -> {
                // After a wide prefix, ASM takes any opcode for a load or a store.
                boolean isAccess = (opcode >= ILOAD && opcode <= ALOAD) || (opcode >= ISTORE && opcode <= ASTORE);
                boolean isWide = opcode == LLOAD || opcode == DLOAD || opcode == LSTORE || opcode == DSTORE;
                yield isAccess && local.var + (isWide ? 1 : 0) < maxLocals;
            }
            case IincInsnNode increment -> increment.var < maxLocals;
            case IntInsnNode number -> opcode != NEWARRAY || (number.operand >= T_BOOLEAN && number.operand <= T_LONG);
            case TypeInsnNode type -> {
                int dimensions = type.desc.lastIndexOf('[') + 1;
                yield opcode == NEW ? dimensions == 0 : opcode != ANEWARRAY || dimensions < NameSyntax.MAX_DIMENSIONS;
            }
            case MultiANewArrayInsnNode array -> array.dims > 0 && array.dims <= array.desc.lastIndexOf('[') + 1;
            case MethodInsnNode call -> opcode == INVOKESPECIAL || !call.name.startsWith("<");
            case InvokeDynamicInsnNode site -> !site.name.startsWith("<");
            case TableSwitchInsnNode table -> table.min <= table.max;
            case LookupSwitchInsnNode lookup -> isAscending(lookup.keys);
            default -> true;
        };
    }

    private static boolean isAscending(List<Integer> keys) {
        for (int i = 1; i < keys.size(); i++) {
            if (keys.get(i - 1) >= keys.get(i)) {
                return false;
            }
        }
        return true;
    }
}
