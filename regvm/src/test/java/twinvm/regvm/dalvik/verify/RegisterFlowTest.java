package twinvm.regvm.dalvik.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.ClassNode;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikDisassembler;
import twinvm.regvm.dalvik.input.DexClasses;
import twinvm.regvm.dalvik.input.DexInputException;
import twinvm.regvm.dalvik.input.SmaliAssembler;
import twinvm.regvm.flow.InvalidCodeException;

/** Each method has the registers v0 to v3, then its arguments. A {@code #} ends an instruction. */
class RegisterFlowTest {
    private static final String DESCRIPTOR = "(ILjava/lang/Object;[I)V";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            int as reference      | const/4 v0, 1 # monitor-enter v0                  | v0 holds a 32-bit number, but a reference
            reference as int      | add-int/lit8 v0, p1, 1                            | v5 holds Ljava/lang/Object;, but an int
            int as float          | neg-float v0, p0                                  | v4 holds an int, but a float
            never written         | neg-int v0, v1                                    | v1 holds no usable value
            half of a pair        | const-wide/16 v0, 1 # neg-int v2, v1              | second half of a pair
            broken pair           | const-wide/16 v0, 1 # const/4 v1, 0 # neg-long v2, v0 | v0 holds no usable value
            pair beyond the frame | const-wide/16 p2, 1                               | v7 is outside
            paths disagree        | move v0, p0 # if-eqz p0, :a # move-object v0, p1 # :a # if-eqz v0, :b # :b | no usable value
            int against reference | if-eq p0, p1, :a # :a                             | but an int is needed
            object as array       | array-length v0, p1                               | element type matches
            wrong element         | aget-wide v0, p2, p0                              | holds [I, but an array whose element type
            wrong holder          | iget v0, p1, Ljava/lang/Integer;->value:I         | but Ljava/lang/Integer; is needed
            wrong field width     | sget-object v0, LT;->count:I                      | the field count has type I
            wrong argument        | invoke-static {p1}, LT;->f(Ljava/lang/String;)V   | but Ljava/lang/String; is needed
            too few arguments     | invoke-static {p0}, LT;->f(II)V                   | expected 2, found 1
            split pair            | const-wide/16 v0, 1 # invoke-static {v0, p0}, LT;->f(J)V | expected v0,v1, found v0,v4
            stray result          | nop # move-result v0                              | must directly follow a call
            wrong result          | invoke-static {}, LT;->f()I # move-result-object v0 | cannot hold an int
            stray exception       | nop # move-exception v0                           | reachable without an exception
            uninitialized         | new-instance v0, LT; # sput-object v0, LT;->t:LT; | an uninitialized LT;
            constructed twice     | invoke-direct {p1}, Ljava/lang/Object;-><init>()V | but an uninitialized
            not throwable         | throw p1                                          | but Ljava/lang/Throwable; is needed
            wrong return          | return p0                                         | the return type V
            wrong data width      | fill-array-data p2, :d # return-void # :d # .array-data 8 # 1 # .end array-data | element type matches
            result not yet there  | :s # array-length v0, p2 # :e # .catchall {:s .. :e} :h # return-void # :h # neg-int v0, v0 | v0 holds no usable
            """)
    void rejectsInvalidCode(String name, String code, String expectedMessage) {
        assertThatThrownBy(() -> verify(code))
                .isInstanceOfAny(InvalidCodeException.class, DexInputException.class)
                .hasMessageContaining(expectedMessage);
    }

    @Test
    void rejectsConstructorWithoutSuperCall() {
        DalvikCode code = assemble("constructor <init>", "()V", "return-void");
        assertThatThrownBy(() ->
                        RegisterFlow.verify(new MethodHeader("T", "<init>", "()V", false), code, createHierarchy()))
                .hasMessage("T.<init>()V: return-void at 0000: the constructor has not called super() or this()");
    }

    @Test
    void rejectsFallThroughAtEndOfCode() {
        DalvikCode code = assemble("static m", "()V", "nop");
        assertThatThrownBy(() -> RegisterFlow.ofTrusted(new MethodHeader("T", "m", "()V", true), code))
                .hasMessageContaining("falls through the end");
    }

    @Test
    void acceptsConstantAsAnyTypeOfItsWidth() {
        assertThatCode(() -> verify("const/4 v0, 0 # neg-float v1, v0 # neg-int v2, v0 # check-cast v0, LT;"))
                .doesNotThrowAnyException();
    }

    @Test
    void joinsZeroAndObjectToReference() {
        RegisterFlow flow = verify("const/4 v0, 0 # if-eqz p0, :a # move-object v0, p1 # :a # monitor-enter v0");
        assertThat(flow.getReferenceMap(1).stream()).containsExactly(5);
        assertThat(flow.getReferenceMap(3).stream()).containsExactly(0);
    }

    @Test
    void omitsDeadArgumentsFromCallReferenceMap() {
        RegisterFlow flow = verify(":s # invoke-static {p1}, LT;->f(Ljava/lang/Object;)V # :e # .catchall {:s .. :e} :h"
                + " # return-void # :h # array-length v0, p2");
        assertThat(flow.getReferenceMap(0).stream()).containsExactly(5, 6);
        assertThat(flow.getReferenceMapDuringCall(0).stream()).containsExactly(6);
    }

    @Test
    void killsBothRegistersOnWideWrite() {
        RegisterFlow flow = verify("move-object v1, p1 # nop # const-wide/16 v0, 5 # long-to-int v0, v0");
        assertThat(flow.getReferenceMap(1).stream()).isEmpty();
    }

    @Test
    void narrowsTypeOnTrueEdgeOfInstanceOfOnly() {
        String test = "instance-of v0, p1, LT; # %s v0, :a # iget v0, p1, LT;->count:I # :a";
        assertThatCode(() -> verify(test.formatted("if-eqz"))).doesNotThrowAnyException();
        assertThatThrownBy(() -> verify(test.formatted("if-nez"))).hasMessageContaining("but LT; is needed");
    }

    @Test
    void keepsTypeAfterInstanceOfUnrelatedClass() {
        assertThatCode(() -> verify("instance-of v0, p2, LT; # if-eqz v0, :a # nop # :a # array-length v0, p2"))
                .doesNotThrowAnyException();
    }

    @Test
    void listsOneLinePerInstruction() {
        DalvikCode code = assemble("static m", DESCRIPTOR, """
                :s # packed-switch p0, :t # invoke-static/range {p0 .. p1}, LT;->f(ILjava/lang/Object;)V # :e
                .catch LE; {:s .. :e} :a # :a # const-string v0, "a\\n" # add-int/lit8 v0, p0, -3 # goto :s
                :t # .packed-switch 7 # :a # .end packed-switch""");
        assertThat(DalvikDisassembler.formatMethod(code)).isEqualTo("""
                0000: packed-switch v4, {7: 0006}
                0003: invoke-static/range {v4 .. v5}, LT;->f(ILjava/lang/Object;)V
                0006: const-string v0, "a\\n"
                0008: add-int/lit8 v0, v4, -3
                000a: goto 0000
                000b: nop
                .catch LE; {0000 .. 0006} 0006
                """);
    }

    private static RegisterFlow verify(String code) {
        return RegisterFlow.verify(
                new MethodHeader("T", "m", DESCRIPTOR, true),
                assemble("static m", DESCRIPTOR, code + " # return-void"),
                createHierarchy());
    }

    private static ClassHierarchy createHierarchy() {
        ClassNode own = new ClassNode();
        own.visit(0, 0, "T", null, "java/lang/Object", null);
        return ArtRulesTest.createHierarchy(own);
    }

    static DalvikCode assemble(String flagsAndName, String descriptor, String code) {
        String text = ".class LT;#.super Ljava/lang/Object;#.method %s%s#.locals 4#%s#.end method"
                .formatted(flagsAndName, descriptor, code)
                .replace('#', '\n');
        DexClasses classes = new DexClasses(List.of(SmaliAssembler.assemble("T.smali", text)));
        return classes.findClass("T").readCode(flagsAndName.split(" ")[1], descriptor);
    }
}
