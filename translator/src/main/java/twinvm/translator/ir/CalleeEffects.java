package twinvm.translator.ir;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.ClassLookup;
import twinvm.translator.ClassNodes;
import twinvm.translator.SourceMethod;

/**
 * Side-effect summaries for the methods of the translated method's own class that cannot be overridden. A method whose
 * effects depend on another class has no summary.
 */
public final class CalleeEffects {
    /** The names of the fields that a call may write, and whether it may write an array. */
    public record Writes(Set<String> fields, boolean arrays) {}

    private static final int MAX_INSTRUCTIONS = 400;
    private static final int MAX_DEPTH = 2;

    private final SourceMethod source;
    private final ClassLookup classes;
    private final FieldAssumptions fieldAssumptions;
    private final Map<String, @Nullable Writes> summaries = new HashMap<>();

    CalleeEffects(SourceMethod source, ClassLookup classes, FieldAssumptions fieldAssumptions) {
        this.source = source;
        this.classes = classes;
        this.fieldAssumptions = fieldAssumptions;
    }

    /** Returns null if {@code callee} may write anything, or synchronize. */
    public @Nullable Writes findWrites(Symbol.MethodRef callee) {
        if (!fieldAssumptions.isOwnType(callee.owner())) {
            return null;
        }
        return findWrites(callee.name(), callee.descriptor(), 0);
    }

    private @Nullable Writes findWrites(String name, String descriptor, int depth) {
        String key = name + descriptor;
        if (!summaries.containsKey(key) && depth <= MAX_DEPTH) {
            summaries.put(key, null); // terminates recursion
            SourceMethod body =
                    mayBeExact(name, descriptor) ? classes.findMethodBody(source.owner(), name, descriptor) : null;
            summaries.put(key, body != null && isSummarizable(body.node()) ? summarize(body.node(), depth) : null);
        }
        return summaries.get(key);
    }

    /** Tests the declaration, so that the body of a method that can be overridden is not parsed. */
    private boolean mayBeExact(String name, String descriptor) {
        ClassNode own = classes.findClass(source.owner());
        MethodNode declared = own == null ? null : ClassNodes.findDeclaredMethod(own, name, descriptor);
        return declared == null || isExact(declared);
    }

    private boolean isExact(MethodNode callee) {
        ClassNode own = classes.findClass(source.owner());
        return (callee.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL)) != 0
                || (own != null && (own.access & Opcodes.ACC_FINAL) != 0);
    }

    private boolean isSummarizable(MethodNode callee) {
        return isExact(callee)
                && (callee.access & Opcodes.ACC_SYNCHRONIZED) == 0
                && callee.instructions.size() <= MAX_INSTRUCTIONS;
    }

    private @Nullable Writes summarize(MethodNode callee, int depth) {
        Set<String> fields = new HashSet<>();
        boolean arrays = false;
        for (AbstractInsnNode node = callee.instructions.getFirst(); node != null; node = node.getNext()) {
            int opcode = node.getOpcode();
            if (node instanceof FieldInsnNode access) {
                if (!fieldAssumptions.isPlain(access)) {
                    return null;
                }
                if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
                    fields.add(access.name);
                }
            } else if (node instanceof MethodInsnNode call) {
                Writes inner = call.owner.equals(source.owner()) ? findWrites(call.name, call.desc, depth + 1) : null;
                if (inner == null) {
                    return null;
                }
                fields.addAll(inner.fields);
                arrays |= inner.arrays;
            } else if (opcode == Opcodes.NEW
                    || opcode == Opcodes.INVOKEDYNAMIC
                    || opcode == Opcodes.MONITORENTER
                    || (node instanceof LdcInsnNode ldc && ldc.cst instanceof ConstantDynamic)) {
                return null;
            }
            arrays |= opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE;
        }
        return new Writes(fields, arrays);
    }
}
