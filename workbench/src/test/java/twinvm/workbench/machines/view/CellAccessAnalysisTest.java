package twinvm.workbench.machines.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

class CellAccessAnalysisTest {
    @Test
    void wideValuesTakeTwoCellsAndAreListedOnce() {
        MethodNode method = new MethodNode(Opcodes.ACC_STATIC, "shift", "(JI)V", null, null);
        method.visitVarInsn(Opcodes.LLOAD, 0);
        method.visitVarInsn(Opcodes.ILOAD, 2);
        method.visitInsn(Opcodes.LSHL);
        method.visitVarInsn(Opcodes.LSTORE, 1);
        method.visitInsn(Opcodes.RETURN);
        method.visitInsn(Opcodes.ATHROW);
        method.visitMaxs(3, 3);

        assertThat(CellAccessAnalysis.analyze("T", method))
                .extracting(cells -> String.join(
                        " ",
                        cells.typesBefore(),
                        Arrays.toString(cells.reads()),
                        Arrays.toString(cells.writes()),
                        cells.typesWritten()))
                .containsExactly(
                        "J-I [0] [3] J",
                        "J-IJ- [2] [5] I",
                        "J-IJ-I [3, 5] [3] J",
                        "J-IJ- [3] [1] J",
                        "?J- [] [] ",
                        "??? [] [] ");
    }
}
