package twinvm.stackvm.opcodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.Opcode;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionFormat;
import twinvm.dispatch.isa.OpcodeDefinition;

class JvmOpcodesTest {
    /**
     * The values that each opcode reads and writes, from the operand lists of JVMS §6.5: those on the operand stack
     * before and after it, and the local variable that it names. A returned value is written to the caller's frame.
     * Arguments stay in place. A shuffle counts slots, and does not rewrite those that stay in place.
     */
    private static final String FRAME_ACCESSES = """
            nop|goto(_w)?|return|invoke.*|pop2?                        0 0
            aconst_null|[ilfd]const_.*|[bs]ipush|ldc.*|getstatic|new   0 1
            [ilfda](load|store)(_[0-3])?|iinc|[ilfda]return            1 1
            [ilfd]neg|[ilfd]2[ilfdbcs]|getfield|a?newarray             1 1
            arraylength|instanceof|dup                                 1 1
            if(eq|ne|lt|ge|gt|le|null|nonnull)|.*switch|putstatic      1 0
            athrow|checkcast|monitor.*                                 1 0
            [ilfd](add|sub|mul|div|rem|shl|shr|ushr|and|or|xor)        2 1
            [ilfdabcs]aload|[lfd]cmp[lg]?                              2 1
            if_[ia]cmp..|putfield                                      2 0
            [ilfdabcs]astore                                           3 0
            dup2|swap                                                  2 2
            dup_x1                                                     2 3
            dup_x2                                                     3 4
            dup2_x1                                                    3 5
            dup2_x2                                                    4 6
            """;

    /** These are not one handler with fixed operands; {@code BytecodeDecoderTest} covers them. */
    private static final Set<String> COMPOSITE = Set.of("jsr", "jsr_w", "ret", "wide", "multianewarray");

    @Test
    void rowsMatchJdkClassFileApi() {
        List<String> expected = Stream.of(Opcode.values())
                .filter(opcode -> !opcode.isWide())
                .map(opcode -> opcode.bytecode() + " " + opcode.name().toLowerCase(Locale.ROOT) + " "
                        + Math.max(opcode.sizeIfFixed(), InstructionFormat.VARIABLE_SIZE))
                .toList();

        assertThat(JvmOpcodes.INSTANCE.getOpcodes().stream()
                        .filter(row -> !row.mnemonic().equals("wide"))
                        .map(row -> row.value() + " " + row.mnemonic() + " "
                                + row.format().size()))
                .hasSize(201)
                .containsExactlyElementsOf(expected);
    }

    @Test
    void frameAccessesMatchSpecification() {
        for (OpcodeDefinition row : JvmOpcodes.INSTANCE.getOpcodes()) {
            if (!COMPOSITE.contains(row.mnemonic())) {
                Handler handler = row.getHandler();
                assertThat(FRAME_ACCESSES
                                .lines()
                                .map(line -> line.split(" +", 2))
                                .filter(fields -> row.mnemonic().matches(fields[0]))
                                .map(fields -> fields[1]))
                        .as(row.mnemonic())
                        .containsExactly(handler.countFrameReads() + " " + handler.countFrameWrites());
            }
        }
    }
}
