package twinvm.translator.ir;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.Origin;
import twinvm.translator.SourceMethod;
import twinvm.translator.backend.dalvik.DalvikBackend;

/** Each test breaks one invariant of a valid method that returns the sum of a constant with itself. */
class SsaVerifierTest {
    private final SourceMethod source = new SourceMethod("Example", new MethodNode(0, "sum", "()I", null, null));
    private final Origin origin = new Origin(source, 0, -1, null);
    private final SsaMethod method =
            new SsaMethod(source, _ -> null, new DalvikBackend().getTargetInfo(), new RemarkLog(false));
    private SsaInstruction constant;
    private SsaInstruction sum;

    @BeforeEach
    void buildValidMethod() {
        constant = method.entry.add(method.createConstant(Kind.INT, 1, origin));
        SsaInstruction terminator = method.entry.add(method.createInstruction(Op.RETURN, Kind.VOID, origin));
        sum = method.insertBinaryBefore(terminator, Operator.ADD, constant, constant);
        terminator.addOperand(sum);
        SsaVerifier.verify(method, "build-ssa");
    }

    @Test
    void rejectsUseBeforeDefinition() {
        sum.insertAfter(constant);

        assertRejected("after some-pass: B0 uses t0 before it is defined");
    }

    @Test
    void rejectsTerminatorInsideBlock() {
        sum.insertAfter(method.createGoto(origin));

        assertRejected("after some-pass: B0 has a misplaced terminator");
    }

    @Test
    void rejectsStaleUserList() {
        method.createCopy(sum, origin);

        assertRejected("after some-pass: B0 has a value with stale users");
    }

    private void assertRejected(String expectedMessage) {
        assertThatThrownBy(() -> SsaVerifier.verify(method, "some-pass")).hasMessage(expectedMessage);
    }
}
