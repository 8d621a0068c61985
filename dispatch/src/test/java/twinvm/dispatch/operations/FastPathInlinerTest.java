package twinvm.dispatch.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

class FastPathInlinerTest {
    static final class Counter {
        public int value;
        private int privateValue;

        void checkThenIncrement() {
            if (value < 0) {
                throw new IllegalStateException();
            }
            value++;
        }

        void incrementThenCheck() {
            if (++value < 0) {
                throw new IllegalStateException();
            }
        }

        void incrementPrivateValue() {
            privateValue++;
        }
    }

    @Test
    void replacesSlowPathBySideExit() {
        assertThat(inlineMethod("checkThenIncrement"))
                .extracting(AbstractInsnNode::getOpcode)
                .containsSubsequence(Opcodes.IFGE, Opcodes.ACONST_NULL, Opcodes.ATHROW, Opcodes.PUTFIELD)
                .doesNotContain(Opcodes.NEW, Opcodes.INVOKESPECIAL, Opcodes.INVOKEVIRTUAL);
    }

    /** The single step after the exit would repeat the side effect. */
    @Test
    void rejectsSlowPathAfterSideEffect() {
        assertThatIllegalStateException()
                .isThrownBy(() -> inlineMethod("incrementThenCheck"))
                .withMessageContaining("a slow path follows a side effect");
    }

    @Test
    void rejectsFieldThatGeneratedCodeCannotAccess() {
        assertThatIllegalStateException()
                .isThrownBy(() -> inlineMethod("incrementPrivateValue"))
                .withMessageContaining("privateValue must be public");
    }

    private static List<AbstractInsnNode> inlineMethod(String name) {
        var call = new MethodInsnNode(Opcodes.INVOKEVIRTUAL, Type.getInternalName(Counter.class), name, "()V");
        return FastPathInliner.inlineAllCalls(List.of(new VarInsnNode(Opcodes.ALOAD, 0), call), 1);
    }
}
