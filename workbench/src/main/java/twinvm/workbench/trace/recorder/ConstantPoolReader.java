package twinvm.workbench.trace.recorder;

import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import twinvm.workbench.machines.view.SymbolFormatter;

/** Reads the constant pool entries that the instructions of a class file reference. */
final class ConstantPoolReader {
    private ConstantPoolReader() {}

    /** Returns the symbol of each such entry of {@code classFile}, by its constant pool index. */
    static SortedMap<Integer, String> readSymbols(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        ClassNode type = new ClassNode(Opcodes.ASM9);
        reader.accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        // This writer starts with a copy of the pool, so it returns the index of the existing entry for each constant.
        ClassWriter pool = new ClassWriter(reader, 0);
        SortedMap<Integer, String> symbols = new TreeMap<>();
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                String symbol = SymbolFormatter.formatSymbol(instruction);
                if (!symbol.isEmpty()) {
                    symbols.put(findPoolIndex(pool, instruction), symbol);
                }
            }
        }
        return symbols;
    }

    private static int findPoolIndex(ClassWriter pool, AbstractInsnNode instruction) {
        return switch (instruction) {
            case FieldInsnNode field -> pool.newField(field.owner, field.name, field.desc);
            case MethodInsnNode method -> pool.newMethod(method.owner, method.name, method.desc, method.itf);
            case TypeInsnNode type -> pool.newClass(type.desc);
            case MultiANewArrayInsnNode array -> pool.newClass(array.desc);
            case InvokeDynamicInsnNode site -> pool.newInvokeDynamic(site.name, site.desc, site.bsm, site.bsmArgs);
            case LdcInsnNode load -> pool.newConst(load.cst);
            default -> throw new IllegalArgumentException("opcode " + instruction.getOpcode() + " has no pool index");
        };
    }
}
