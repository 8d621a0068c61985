package twinvm.lecture.stepper;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.lecture.Language;
import twinvm.lecture.MessageCatalog;
import twinvm.workbench.Machine;
import twinvm.workbench.machines.Machines;

class OpcodeDescriptionTest {
    @ParameterizedTest
    @EnumSource
    void everyMnemonicOfEveryMachineHasHelpAndAStepDescription(Language language) {
        Map<Object, Object> messages = new MessageCatalog(language).toMap();

        assertThat(listOpcodes()).isNotEmpty().allSatisfy(opcode -> {
            OpcodeDescription description = OpcodeDescription.of(opcode);
            assertThat(messages)
                    .as(opcode.mnemonic())
                    .containsKeys("help." + description.family(), "step." + description.family());
            description.variants().forEach(variant -> assertThat(messages).containsKey("variant." + variant));
            String text =
                    messages.get("help." + description.family()) + " " + messages.get("step." + description.family());
            assertThat(text.contains("{operator}") && description.operator() == null)
                    .as(opcode.mnemonic())
                    .isFalse();
            assertThat(text.contains("{to}") && description.to() == null)
                    .as(opcode.mnemonic())
                    .isFalse();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            fload_1           ; load           ; float     ;   ; shortLocal
            ldc2_w            ; poolConstant   ;           ;   ; wideOperand twoSlots
            dup_x1            ; duplicateBelow ;           ;   ; ''
            if_acmpne         ; branch         ; reference ; != ; ''
            ifnull            ; branchNull     ;           ; == ; ''
            d2i               ; convert        ; double    ;   ; ''
            rem-long/2addr    ; binary         ; long      ; % ; byZero twoAddress
            cmpg-float        ; compare        ; float     ;   ; nanGreater
            const-wide/high16 ; constant       ;           ;   ; pair high
            move-result-object; moveResult     ;           ;   ; object
            """)
    void derivesFamilyTypeOperatorAndVariants(
            String mnemonic, String family, String type, String operator, String variants) {
        OpcodeDescription description = listOpcodes().stream()
                .filter(opcode -> opcode.mnemonic().equals(mnemonic))
                .map(OpcodeDescription::of)
                .findFirst()
                .orElseThrow();

        assertThat(description.family()).isEqualTo(family);
        assertThat(description.type()).isEqualTo(type);
        assertThat(description.operator()).isEqualTo(operator);
        assertThat(String.join(" ", description.variants())).isEqualTo(variants);
    }

    private static List<OpcodeDefinition> listOpcodes() {
        return Stream.of(Machine.values())
                .flatMap(machine -> Machines.get(machine).getInstructionSet().getOpcodes().stream())
                .toList();
    }
}
