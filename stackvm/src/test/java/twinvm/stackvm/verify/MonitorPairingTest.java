package twinvm.stackvm.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.*;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.MethodNode;

class MonitorPairingTest {
    /** {@code +n} enters the monitor of local n, {@code -n} exits it, {@code =n} overwrites it, and {@code !} may throw. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            !,           true
            +0 -0,       true
            +0,          false
            -0,          false
            +0 -1,       false
            +0 =0 -0,    false
            +0 =1 -0,    true
            +0 ! -0,     false
            """)
    void provesOnlyStructuredLocking(String steps, boolean expected) {
        MethodNode method = new MethodNode(ACC_STATIC, "f", "(Ljava/lang/Object;Ljava/lang/Object;)V", null, null);
        for (String step : steps.split(" ")) {
            switch (step.charAt(0)) {
                case '+', '-' -> {
                    method.visitVarInsn(ALOAD, Integer.parseInt(step.substring(1)));
                    method.visitInsn(step.startsWith("+") ? MONITORENTER : MONITOREXIT);
                }
                case '=' -> {
                    method.visitInsn(ACONST_NULL);
                    method.visitVarInsn(ASTORE, Integer.parseInt(step.substring(1)));
                }
                default -> method.visitMethodInsn(INVOKESTATIC, "T", "g", "()V", false);
            }
        }
        method.visitInsn(RETURN);

        assertThat(MonitorPairing.isStructured(method)).isEqualTo(expected);
    }
}
