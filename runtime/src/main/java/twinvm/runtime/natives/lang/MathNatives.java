package twinvm.runtime.natives.lang;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.ValueKind;
import twinvm.runtime.natives.NativeMethod;

/**
 * Floating-point functions. {@code Math} may differ from {@code StrictMath} in the last bit, so each delegates to the
 * host's method of the same class, and a program prints the digits that it prints on HotSpot.
 */
final class MathNatives {
    private MathNatives() {}

    /** A frame holds a float or double as its bits already. */
    static @Nullable NativeMethod bindBitCast(GuestMethod method) {
        if (!method.hasAnyFlag(Opcodes.ACC_NATIVE)) {
            return null;
        }
        return method.getResultKind() == ValueKind.WIDE ? call -> call.getLong(0) : call -> call.getInt(0);
    }

    /** The functions for which HotSpot has intrinsics. The rest call {@code StrictMath}. */
    static @Nullable NativeMethod bind(GuestMethod method) {
        return switch (method.getSignature()) {
            case "sqrt(D)D" -> call -> toBits(Math.sqrt(call.getDouble(0)));
            case "sin(D)D" -> call -> toBits(Math.sin(call.getDouble(0)));
            case "cos(D)D" -> call -> toBits(Math.cos(call.getDouble(0)));
            case "tan(D)D" -> call -> toBits(Math.tan(call.getDouble(0)));
            case "sinh(D)D" -> call -> toBits(Math.sinh(call.getDouble(0)));
            case "tanh(D)D" -> call -> toBits(Math.tanh(call.getDouble(0)));
            case "cbrt(D)D" -> call -> toBits(Math.cbrt(call.getDouble(0)));
            case "exp(D)D" -> call -> toBits(Math.exp(call.getDouble(0)));
            case "log(D)D" -> call -> toBits(Math.log(call.getDouble(0)));
            case "log10(D)D" -> call -> toBits(Math.log10(call.getDouble(0)));
            case "pow(DD)D" -> call -> toBits(Math.pow(call.getDouble(0), call.getDouble(2)));
            case "abs(D)D" -> call -> toBits(Math.abs(call.getDouble(0)));
            case "fma(DDD)D" -> call -> toBits(Math.fma(call.getDouble(0), call.getDouble(2), call.getDouble(4)));
            case "fma(FFF)F" ->
                call -> Float.floatToRawIntBits(Math.fma(call.getFloat(0), call.getFloat(1), call.getFloat(2)));
            default -> null;
        };
    }

    /** The host computes these with the same bits, and they stay out of instruction counts as {@code Math}'s do. */
    static @Nullable NativeMethod bindStrict(GuestMethod method) {
        return switch (method.getName()) {
            case "sqrt" -> call -> toBits(StrictMath.sqrt(call.getDouble(0)));
            case "sin" -> call -> toBits(StrictMath.sin(call.getDouble(0)));
            case "cos" -> call -> toBits(StrictMath.cos(call.getDouble(0)));
            case "tan" -> call -> toBits(StrictMath.tan(call.getDouble(0)));
            case "asin" -> call -> toBits(StrictMath.asin(call.getDouble(0)));
            case "acos" -> call -> toBits(StrictMath.acos(call.getDouble(0)));
            case "atan" -> call -> toBits(StrictMath.atan(call.getDouble(0)));
            case "sinh" -> call -> toBits(StrictMath.sinh(call.getDouble(0)));
            case "cosh" -> call -> toBits(StrictMath.cosh(call.getDouble(0)));
            case "tanh" -> call -> toBits(StrictMath.tanh(call.getDouble(0)));
            case "log" -> call -> toBits(StrictMath.log(call.getDouble(0)));
            case "log10" -> call -> toBits(StrictMath.log10(call.getDouble(0)));
            case "log1p" -> call -> toBits(StrictMath.log1p(call.getDouble(0)));
            case "expm1" -> call -> toBits(StrictMath.expm1(call.getDouble(0)));
            case "atan2" -> call -> toBits(StrictMath.atan2(call.getDouble(0), call.getDouble(2)));
            case "IEEEremainder" -> call -> toBits(StrictMath.IEEEremainder(call.getDouble(0), call.getDouble(2)));
            default -> null;
        };
    }

    private static long toBits(double value) {
        return Double.doubleToRawLongBits(value);
    }
}
