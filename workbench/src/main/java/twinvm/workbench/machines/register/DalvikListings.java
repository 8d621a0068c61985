package twinvm.workbench.machines.register;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import twinvm.regvm.dalvik.DexBody;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikDisassembler;
import twinvm.translator.Origin;
import twinvm.translator.backend.dalvik.TranslatedMethod;
import twinvm.workbench.machines.spi.ListedCode;
import twinvm.workbench.machines.spi.ListedCode.Instruction;
import twinvm.workbench.machines.translated.TranslationListings;
import twinvm.workbench.text.NumberFormats;

/** Formats Dalvik code for listings. */
final class DalvikListings {
    private DalvikListings() {}

    /** Lists the translation of a method with {@code bytecodeCount} bytecode instructions. */
    static ListedCode listTranslation(TranslatedMethod translated, int bytecodeCount) {
        DalvikCode code = new DalvikCode(translated.getImplementation());
        List<Instruction> instructions = new ArrayList<>();
        for (int index = 0; index < code.size(); index++) {
            Origin origin = translated.getOrigin(index).getOutermost();
            instructions.add(createInstruction(code, index, origin.line(), origin.index()));
        }
        return createListedCode(
                code,
                instructions,
                TranslationListings.listRemarks(translated, bytecodeCount),
                TranslationListings.listVariables(translated, register -> "v" + register));
    }

    /** Lists a method from dex or smali input. */
    static ListedCode listInput(DalvikCode code) {
        int[] lines = DexBody.readLineNumbers(code);
        List<Instruction> instructions = IntStream.range(0, code.size())
                .mapToObj(index -> createInstruction(code, index, lines[index], ListedCode.NO_ORIGIN))
                .toList();
        return createListedCode(code, instructions, List.of(), List.of());
    }

    private static ListedCode createListedCode(
            DalvikCode code, List<Instruction> instructions, List<String> remarks, List<String> variables) {
        List<String> handlers = code.getCatches().isEmpty()
                ? List.of()
                : DalvikDisassembler.formatMethod(code)
                        .lines()
                        .skip(code.size())
                        .toList();
        String frame = NumberFormats.formatQuantity(code.getRegisterCount(), "register");
        return new ListedCode("Dalvik", instructions, handlers, code.getCodeSize(), frame, remarks, variables);
    }

    private static Instruction createInstruction(DalvikCode code, int index, int line, int origin) {
        int offset = code.get(index).offset();
        return new Instruction(
                offset,
                DalvikDisassembler.formatOffset(offset),
                DalvikDisassembler.formatInstruction(code, index),
                line,
                origin);
    }
}
