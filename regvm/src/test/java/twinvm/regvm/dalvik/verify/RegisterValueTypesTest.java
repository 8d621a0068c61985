package twinvm.regvm.dalvik.verify;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.flow.RegisterValueTypes;

/** Each method has the registers v0 to v3, then its arguments. A {@code #} ends an instruction. */
class RegisterValueTypesTest {
    private static final String DESCRIPTOR = "(I[F[[D)V";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            unused constant     | I | const/4 v0, 0
            unused wide         | J | const-wide/16 v0, 1
            arithmetic operand  | F | const/4 v0, 0 # neg-float v1, v0
            null argument       | L | const/4 v0, 0 # invoke-static {v0}, LT;->f(Ljava/lang/String;)V
            field value         | D | const-wide/16 v0, 1 # sput-wide v0, LT;->d:D
            array element       | F | const/4 v0, 1 # aput v0, p1, p0
            nested array        | D | const-wide/16 v0, 1 # aget-object v2, p2, p0 # aput-wide v0, v2, p0
            loaded element      | F | aget v0, p1, p0
            use of a copy       | F | const/4 v0, 1 # move v1, v0 # const/4 v0, 1 # neg-float v1, v1
            use of a later value| I | const/4 v0, 1 # const/4 v0, 1 # neg-float v0, v0
            use on a back edge  | F | const/4 v0, 1 # goto :b # :a # neg-float v1, v0 # :b # if-eqz p0, :a
            use in a handler    | F | const/4 v0, 1 # :s # array-length v1, p1 # :e # .catchall {:s .. :e} :h # return-void # :h # neg-float v0, v0
            """)
    void resolvesTheTypeOfTheFirstResult(String name, char expectedType, String code) {
        assertThat(analyze(code, "").getResultType(0)).isEqualTo(expectedType);
    }

    @Test
    void hintTypesAnUnusedConstantAndItsCopiesOnlyIfTheBitsAllowIt() {
        RegisterValueTypes types = analyze("const/4 v0, 0 # move-object v1, v0 # const/4 v2, 1", "L");

        assertThat(types.getResultType(0)).isEqualTo('L');
        assertThat(types.getTypeBefore(3, 1)).isEqualTo('L');
        assertThat(types.getResultType(2)).isEqualTo('I');
    }

    @Test
    void reportsHighHalvesAndUnwrittenRegisters() {
        RegisterValueTypes types = analyze("const-wide/16 v0, 1", "D");

        assertThat(types.getTypeBefore(1, 0)).isEqualTo('D');
        assertThat(types.getTypeBefore(1, 1)).isEqualTo(RegisterValueTypes.HIGH_HALF);
        assertThat(types.getTypeBefore(1, 2)).isEqualTo(RegisterValueTypes.UNKNOWN);
    }

    private static RegisterValueTypes analyze(String instructions, String hint) {
        DalvikCode code = RegisterFlowTest.assemble("static m", DESCRIPTOR, instructions + " # return-void");
        return DalvikValueTypes.analyze(new MethodHeader("T", "m", DESCRIPTOR, true), code, _ -> hint);
    }
}
