package twinvm.stackvm.opcodes;

import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.dispatch.isa.OpcodeDefinition;

/**
 * Recovers the opcode that a class file holds. ASM reads {@code iload_1} as {@code iload 1}, {@code ldc_w} as
 * {@code ldc} and {@code goto_w} as {@code goto}; the encoded size tells them apart again.
 */
public final class OpcodeForms {
    // The opcodes for which ASM has no constant.
    private static final OpcodeDefinition LDC_W = getRow("ldc_w");
    private static final OpcodeDefinition LDC2_W = getRow("ldc2_w");
    private static final OpcodeDefinition GOTO_W = getRow("goto_w");
    private static final OpcodeDefinition JSR_W = getRow("jsr_w");

    /** For each load or store, its form for local 0. The forms for locals 1 to 3 follow that in the table. */
    private static final Map<Integer, OpcodeDefinition> FIRST_SHORT_FORMS = Map.of(
            Opcodes.ILOAD, getRow("iload_0"),
            Opcodes.LLOAD, getRow("lload_0"),
            Opcodes.FLOAD, getRow("fload_0"),
            Opcodes.DLOAD, getRow("dload_0"),
            Opcodes.ALOAD, getRow("aload_0"),
            Opcodes.ISTORE, getRow("istore_0"),
            Opcodes.LSTORE, getRow("lstore_0"),
            Opcodes.FSTORE, getRow("fstore_0"),
            Opcodes.DSTORE, getRow("dstore_0"),
            Opcodes.ASTORE, getRow("astore_0"));

    private OpcodeForms() {}

    /** The row of {@code node}, whose encoding has {@code size} bytes. For {@code wide iload} it is that of iload. */
    public static OpcodeDefinition identify(AbstractInsnNode node, int size) {
        int value = node.getOpcode();
        if (node instanceof VarInsnNode access && size == JvmFormat.NONE.size()) {
            value = Objects.requireNonNull(FIRST_SHORT_FORMS.get(value)).value() + access.var;
        } else if (node instanceof LdcInsnNode load && size == JvmFormat.POOL.size()) {
            return isWideConstant(load.cst) ? LDC2_W : LDC_W;
        } else if (node instanceof JumpInsnNode && size == JvmFormat.WIDE_BRANCH.size()) {
            return value == Opcodes.JSR ? JSR_W : GOTO_W;
        }
        return JvmOpcodes.INSTANCE.getOpcode(value);
    }

    /** Whether {@code constant}, as ASM represents it, takes two slots. */
    public static boolean isWideConstant(Object constant) {
        return constant instanceof Long
                || constant instanceof Double
                || (constant instanceof ConstantDynamic dynamic && dynamic.getSize() == 2);
    }

    private static OpcodeDefinition getRow(String mnemonic) {
        return Objects.requireNonNull(JvmOpcodes.INSTANCE.findOpcode(mnemonic), mnemonic);
    }
}
