package twinvm.translator.opt;

import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.Symbol;

/** The few methods of {@code java.lang} whose specified behavior the passes rely on. */
final class LibraryMethodEffects {
    private static final String BUILDER = "Ljava/lang/StringBuilder;";

    private LibraryMethodEffects() {}

    static boolean returnsReceiver(SsaInstruction call) {
        return call.symbol instanceof Symbol.MethodRef callee
                && callee.owner().equals(BUILDER)
                && callee.name().equals("append")
                && SsaTypes.getReturnType(callee.descriptor()).equals(BUILDER);
    }

    /** Whether {@code callee} does not synchronize, call back, or write anything that code outside the JDK can read. */
    static boolean hasNoVisibleSideEffects(Symbol.MethodRef callee) {
        String name = callee.name();
        return switch (callee.owner()) {
            case "Ljava/lang/Math;", "Ljava/lang/StrictMath;" -> !name.equals("random");
            case "Ljava/lang/Object;" -> name.equals("<init>") || name.equals("getClass");
            case "Ljava/lang/String;" ->
                switch (name) {
                    case "length", "isEmpty", "charAt", "codePointAt", "equals", "indexOf", "startsWith", "substring" ->
                        true;
                    default -> false;
                };
            case BUILDER -> (name.equals("append") || name.equals("length")) && takesOnlyPrimitivesOrStrings(callee);
            case "Ljava/lang/Integer;",
                    "Ljava/lang/Long;",
                    "Ljava/lang/Float;",
                    "Ljava/lang/Double;",
                    "Ljava/lang/Character;" ->
                SsaTypes.getReturnType(callee.descriptor()).length() == 1 && takesOnlyPrimitivesOrStrings(callee);
            default -> false;
        };
    }

    private static boolean takesOnlyPrimitivesOrStrings(Symbol.MethodRef callee) {
        for (String type : SsaTypes.getParameterTypes(callee.descriptor())) {
            if (type.length() > 1 && !type.equals(SsaTypes.STRING)) {
                return false;
            }
        }
        return true;
    }
}
