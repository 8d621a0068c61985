package twinvm.lecture.stepper;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The facts that only an opcode's mnemonic states. A row of an opcode table gives the operation, but {@code ifeq} and
 * {@code ifnull} have the same one, and so do {@code iload} and {@code fload}.
 */
final class MnemonicConventions {
    private static final Map<Character, String> TYPES_BY_LETTER = Map.of(
            'i',
            "int",
            'l',
            "long",
            'f',
            "float",
            'd',
            "double",
            'a',
            "reference",
            'b',
            "byte",
            'c',
            "char",
            's',
            "short");

    private MnemonicConventions() {}

    /** Returns the family of an opcode that needs a different text than its operation has, and otherwise null. */
    static @Nullable OpcodeFamily findFamily(String mnemonic) {
        return switch (mnemonic) {
            case "wide", "extra-wide" -> OpcodeFamily.WIDE;
            case "iinc" -> OpcodeFamily.INCREMENT;
            case "ifnull", "ifnonnull" -> OpcodeFamily.BRANCH_NULL;
            case "jsr", "jsr_w" -> OpcodeFamily.JUMP_TO_SUBROUTINE;
            case "ret" -> OpcodeFamily.RETURN_FROM_SUBROUTINE;
            case "lookupswitch", "sparse-switch" -> OpcodeFamily.SPARSE_SWITCH;
            case "invokedynamic", "invokedynamic/void", "invoke-custom", "invoke-custom/range" ->
                OpcodeFamily.CALL_DYNAMIC;
            case "const-method-handle", "const-method-type" -> OpcodeFamily.POOL_CONSTANT;
            case "move-result", "move-result-wide", "move-result-object" -> OpcodeFamily.MOVE_RESULT;
            case "move-exception" -> OpcodeFamily.MOVE_EXCEPTION;
            default -> null;
        };
    }

    /** Returns the type that a JVM type letter names, as in {@code fload} or {@code if_acmpeq}, or null. */
    static @Nullable String findType(String mnemonic) {
        String name = mnemonic.replaceFirst("^if_", "");
        boolean hasTypeLetter = !name.equals("aconst_null")
                && Stream.of("const_", "load", "store", "aload", "astore", "return", "cmp")
                        .anyMatch(stem -> name.startsWith(stem, 1));
        return hasTypeLetter ? TYPES_BY_LETTER.get(name.charAt(0)) : null;
    }

    /** Returns the variants that the suffixes of {@code mnemonic} name, as in {@code const-wide/high16}. */
    static List<String> findVariants(String mnemonic) {
        List<String> variants = new ArrayList<>();
        if (mnemonic.endsWith("_w")) {
            variants.add("wideOperand");
        }
        if (Stream.of("pop2", "dup2", "ldc2").anyMatch(mnemonic::startsWith)) {
            variants.add("twoSlots");
        }
        for (String suffix : Stream.of(mnemonic.split("[-/]"))
                .skip(mnemonic.equals("extra-wide") ? 2 : 1)
                .toList()) {
            switch (suffix) {
                case "wide" -> variants.add("pair");
                case "object" -> variants.add("object");
                case "boolean", "byte", "char", "short" -> variants.add("narrow");
                case "2addr" -> variants.add("twoAddress");
                case "lit", "lit8", "lit16" -> variants.add("literal");
                case "range" -> variants.add("range");
                case "high16" -> variants.add("high");
                case "4", "16", "32", "64", "from16", "jumbo" -> variants.add("width");
                default -> {}
            }
        }
        return variants;
    }
}
