package twinvm.regvm.bytecoded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.regvm.flow.CatchEntry;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.regvm.register256.Register256Opcodes;

/** The assembler, the reader and the verifier, with the table of {@code register256}. */
class ByteCodedTest {
    private static final ByteCodedInstructionSet SET = Register256Opcodes.INSTANCE;
    private static final int[] NO_TARGETS = {};
    private static final long[] NO_TABLE = {};

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iadd r2 r0 r1          | OP 02 00 01
            iadd/lit r0 r255 -128  | OP 00 ff 80
            iadd/lit r0 r0 1000    | 00 OP 00 00 00 00 03 e8
            move r256 r1           | 00 OP 01 00 00 01
            const r1 70000         | 01 OP 00 00 00 01 00 01 11 70
            const/16 r1 -2         | OP 01 ff fe
            """)
    void encodesEachOperandInTheSmallestSize(String text, String expected) {
        EncodedMethod encoded = assemble(300, text);
        String opcode =
                "%02x".formatted(parseInstruction(text).opcode().definition().value());

        assertThat(HexFormat.ofDelimiter(" ").formatHex(encoded.bytes())).isEqualTo(expected.replace("OP", opcode));
        assertThat(ByteCodedDisassembler.formatInstruction(ByteCodedReader.read(SET, encoded), 0)
                        .replace(",", ""))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"31, 2", "32, 4", "8190, 4", "8191, 6"})
    void relaxesABranchToReachItsTarget(int skippedCount, int expectedSize) {
        String text = "goto @" + (skippedCount + 1) + ";iadd r0 r0 r0".repeat(skippedCount) + ";return";

        ByteCodedMethod code = ByteCodedReader.read(SET, assemble(1, text));

        assertThat(code.getOffset(1)).isEqualTo(expectedSize);
        assertThat(code.getTargets(0)).containsExactly(skippedCount + 1);
    }

    @Test
    void readsBackTablesAndCatchesBeyond64Kilobytes() {
        List<ByteCodedInstruction> instructions =
                new ArrayList<>(Collections.nCopies(17_000, parseInstruction("iadd r0 r0 r0")));
        instructions.add(new ByteCodedInstruction(
                SET.getRow("tableswitch"), new int[] {0}, 0, null, new int[] {16_999, 0}, new long[] {
                    Integer.MAX_VALUE - 1, Integer.MAX_VALUE
                }));
        instructions.add(new ByteCodedInstruction(
                SET.getRow("fill-array"), new int[] {0}, 2, null, NO_TARGETS, new long[] {-1, 300}));
        instructions.add(new ByteCodedInstruction(
                SET.getRow("lookupswitch"), new int[] {0}, 0, null, new int[] {17_001, 5}, new long[] {
                    Integer.MIN_VALUE, 7
                }));
        List<CatchEntry> catches = List.of(new CatchEntry(3, instructions.size(), null, 17_000));

        ByteCodedMethod code = ByteCodedReader.read(SET, ByteCodedAssembler.assemble(1, instructions, catches));

        assertThat(code.getCatches()).isEqualTo(catches);
        for (int index = 17_000; index < instructions.size(); index++) {
            assertThat(code.get(index).targets())
                    .isEqualTo(instructions.get(index).targets());
            assertThat(code.get(index).table())
                    .isEqualTo(instructions.get(index).table());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (I)I  | ireturn r1                                       | register 1 holds no usable value
            (F)I  | ineg r0 r0;ireturn r0                            | holds a float, expected an int
            (J)J  | const r1 0;lreturn r0                            | register 0 holds no usable value
            (J)J  | lneg r3 r0;lreturn r0                            | register 3 cannot receive a long
            (I)V  | const r0 1;monitorenter r0;return                | expected a reference
            (I)F  | ireturn r0                                       | an opcode for the declared type
            (I)I  | return                                           | must return a value
            (I)V  | ineg r0 r0                                       | falls through the end
            (I[I)V | if-eq r0 r1 @1;return                           | an int is compared with a reference
            (I[I)V | if-eqz r0 @2;move r1 r0;monitorenter r1;return  | register 1 holds no usable value
            ()V   | move-result r0;return                            | holds no usable value
            ()V   | const r4 0;return                                | outside the method's 4 registers
            (JJI)V | return                                          | the arguments require 5 registers
            """)
    void rejectsInvalidCode(String descriptor, String text, String expectedMessage) {
        assertThatThrownBy(
                        () -> ByteCodedVerifier.verify(ByteCodedReader.read(SET, assemble(4, text)), descriptor, true))
                .isInstanceOf(InvalidCodeException.class)
                .hasMessageContaining(expectedMessage);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ff       | return | invalid opcode 0xff
            00 00    | return | invalid opcode 0x0
            OP 00    | iadd   | ends within an instruction
            OP 01    | goto   | no instruction starts at offset 1
            OP 00 01 | ldc    | constant pool index 1 is not valid for ldc
            OP 00 00 | new    | constant pool index 0 is not valid for new
            """)
    void rejectsMalformedBytes(String hex, String mnemonic, String expectedMessage) {
        byte[] bytes = HexFormat.ofDelimiter(" ")
                .parseHex(hex.replace(
                        "OP", "%02x".formatted(SET.findOpcode(mnemonic).value())));
        EncodedMethod encoded =
                new EncodedMethod(1, bytes, bytes.length, List.of(new SymbolicReference.StringConstant("")), List.of());

        assertThatThrownBy(() -> ByteCodedReader.read(SET, encoded))
                .isInstanceOf(InvalidCodeException.class)
                .hasMessageContaining(expectedMessage);
    }

    @Test
    void zeroJoinsWithAReferenceAsNull() {
        ByteCodedMethod code =
                ByteCodedReader.read(SET, assemble(3, "const r2 0;if-eqz r0 @3;move-object r2 r1;areturn r2"));

        assertThat(ByteCodedVerifier.verify(code, "(I[I)[I", true).findReferences(3).stream())
                .containsExactly(1, 2);
    }

    private static EncodedMethod assemble(int registerCount, String text) {
        return ByteCodedAssembler.assemble(
                registerCount,
                Stream.of(text.split(";")).map(ByteCodedTest::parseInstruction).toList(),
                List.of());
    }

    /** A mnemonic, {@code rN} for a register, {@code @N} for the index of a target, and a literal. */
    private static ByteCodedInstruction parseInstruction(String text) {
        List<String> tokens = List.of(text.split(" "));
        long literal = IntStream.of(parseOperands(tokens, "")).sum();
        return new ByteCodedInstruction(
                SET.getRow(tokens.getFirst()),
                parseOperands(tokens, "r"),
                literal,
                null,
                parseOperands(tokens, "@"),
                NO_TABLE);
    }

    private static int[] parseOperands(List<String> tokens, String prefix) {
        return tokens.stream()
                .filter(token -> token.matches(prefix + "-?\\d+"))
                .mapToInt(token -> Integer.parseInt(token.substring(prefix.length())))
                .toArray();
    }
}
