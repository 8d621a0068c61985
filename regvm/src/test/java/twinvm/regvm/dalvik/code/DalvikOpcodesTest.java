package twinvm.regvm.dalvik.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.jf.dexlib2.Opcode;
import org.junit.jupiter.api.Test;
import twinvm.dispatch.isa.Handler;
import twinvm.regvm.flow.InvalidCodeException;

/** dexlib2's table of opcodes is the independent reference. */
class DalvikOpcodesTest {
    private static final org.jf.dexlib2.Opcodes DEX_039 = org.jf.dexlib2.Opcodes.forDexVersion(39);

    private static List<Opcode> listOpcodes() {
        return IntStream.range(0, 256)
                .mapToObj(DEX_039::getOpcodeByValue)
                .filter(opcode -> opcode != null && !opcode.odexOnly())
                .toList();
    }

    @Test
    void rowsMatchDexlib2() {
        assertThat(DalvikOpcodes.INSTANCE.getOpcodes())
                .extracting(row -> row.value() + " " + row.mnemonic() + " Format"
                        + row.format().name() + " " + row.format().size())
                .hasSize(224)
                .containsExactlyElementsOf(listOpcodes().stream()
                        .map(opcode -> DEX_039.getOpcodeValue(opcode) + " " + opcode.name + " "
                                + opcode.format.name().replaceAll("21[il]h", "21h") + " " + opcode.format.size)
                        .toList());
    }

    /** The second digit of a format is its number of registers, of which the first may be the destination. */
    @Test
    void frameAccessesMatchRegisterOperands() {
        for (Opcode opcode : listOpcodes()) {
            if (opcode.setsResult() || opcode.name.startsWith("const-method")) {
                continue; // a register list, or two handlers; FrameTrafficTest covers lists
            }
            int registerCount = opcode.format.name().charAt("Format1".length()) - '0';
            // dexlib2 counts check-cast as a write, because it changes the register's type.
            int destinationCount = opcode.setsRegister() && opcode != Opcode.CHECK_CAST ? 1 : 0;
            boolean hasImplicitSource = opcode.name.matches(".*/2addr|move-result.*|move-exception");
            boolean writesCallerFrame = opcode.name.matches("return(-wide|-object)?");
            Handler handler = DalvikOpcodes.INSTANCE.getOpcode(opcode).getHandler();

            assertThat(handler.countFrameReads())
                    .as("reads of %s", opcode.name)
                    .isEqualTo(registerCount - destinationCount + (hasImplicitSource ? 1 : 0));
            assertThat(handler.countFrameWrites())
                    .as("writes of %s", opcode.name)
                    .isEqualTo(destinationCount + (writesCallerFrame ? 1 : 0));
        }
    }

    @Test
    void rejectsOptimizerOpcode() {
        assertThatThrownBy(() -> DalvikOpcodes.INSTANCE.getOpcode(Opcode.IGET_QUICK))
                .isInstanceOf(InvalidCodeException.class)
                .hasMessageContaining("iget-quick");
    }
}
