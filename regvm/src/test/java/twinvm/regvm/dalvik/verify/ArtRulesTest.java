package twinvm.regvm.dalvik.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.input.DexClasses;
import twinvm.regvm.dalvik.input.SmaliAssembler;
import twinvm.regvm.flow.InvalidCodeException;

/**
 * The expected outcomes are those of ART's {@code method_verifier.cc}, {@code reg_type.cc} and {@code register_line.cc}.
 * Each row is an instance method of {@code T} with the registers v0 to v3, then {@code this} and its arguments. A
 * {@code #} ends an instruction, and {@code %} stands for {@code java/lang/}.
 */
class ArtRulesTest {
    private static final String CLASS_TEXT = """
            .class LT; # .super Ljava/lang/Exception; # .field count:I
            .method private hidden()V # .locals 0 # return-void # .end method
            .method public open()V # .locals 0 # return-void # .end method
            .method m%s # .locals 4 # %s # .end method
            """;

    private static final Map<String, String> MACROS = Map.of(
            "JOIN", "move-object v0, p1 # if-eqz p0, :join # move-object v0, p2 # :join",
            "CALL", "invoke-static {}, LT;->f()V");

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            int as boolean        | (I)Z  | return p1                                          | accepted
            byte as boolean       | (B)Z  | return p1                                          | accepted
            char as boolean       | (C)Z  | return p1                                          | holds a char, but a boolean
            2 as boolean          | ()Z   | const/4 v0, 2 # return v0                          | but a boolean
            200 as byte           | ()B   | const/16 v0, 200 # return v0                       | but a byte
            -1 as char            | ()C   | const/4 v0, -1 # return v0                         | but a char
            byte as char          | (B)C  | return p1                                          | holds a byte, but a char
            byte as short         | (B)S  | return p1                                          | accepted
            char as short         | (I)S  | int-to-char v0, p1 # return v0                     | holds a char, but a short
            boolean xor as char   | (Z)C  | xor-int/lit8 v0, p1, 1 # return v0                 | accepted
            boolean or 5 is byte  | (Z)C  | if-eqz p1, :a # const/4 p1, 5 # :a # return p1     | holds a byte, but a char
            char or byte is int   | (CB)Z | if-eqz p1, :a # move p1, p2 # :a # return p1       | accepted
            char as byte argument | (C)V  | invoke-static {p1}, LT;->f(B)V # return-void       | accepted
            int into null byte[]  | (I)V  | const/4 v0, 0 # aput-byte p1, v0, v0 # return-void | holds an int, but a byte
            undefined copy        | ()V   | move v0, v1 # return-void                          | no usable value
            conflict copy         | (IF)V | if-eqz p1, :a # move p1, p2 # :a # move v0, p1 # return-void | accepted
            conflict pair copy    | (JD)V | if-eqz p0, :a # move-wide p1, p3 # :a # move-wide v0, p1 # return-void | no usable value
            class arrays          | ([L%Integer;[L%Long;)[L%Number;            | JOIN # return-object v0 | accepted
            shared interface      | ([L%Integer;[L%Long;)[L%Comparable;        | JOIN # return-object v0 | holds [Ljava/lang/Number;
            interface and class   | ([L%CharSequence;[L%String;)[L%CharSequence; | JOIN # return-object v0 | accepted
            two interfaces        | ([Ljava/util/List;[Ljava/util/Set;)[L%Iterable; | JOIN # return-object v0 | accepted
            primitive arrays      | ([I[F)I                     | JOIN # array-length v0, v0 # return v0 | holds Ljava/lang/Object;
            nested arrays         | ([[I[[F)[L%Object;                         | JOIN # return-object v0 | accepted
            array as interface    | ([I)L%Runnable;                            | return-object p1 | accepted
            Object[] as interface | ([L%Object;)[L%Runnable;                   | return-object p1 | but [Ljava/lang/Runnable;
            missing as class      | (LMissing;)L%Number;                       | return-object p1 | unresolved Missing
            missing as interface  | (LMissing;)L%Runnable;                     | return-object p1 | accepted
            class as missing      | (L%String;)LMissing;                       | return-object p1 | accepted
            missing arrays        | ([LMissing;[L%Long;)[L%Object;             | JOIN # return-object v0 | accepted
            tested sibling        | (L%Integer;L%Long;)L%Float; | JOIN # instance-of v1, v0, L%Float; # if-nez v1, :a # const/4 v0, 0 # :a # return-object v0 | accepted
            tested copy           | (L%Object;)LT; | move-object v0, p1 # instance-of v1, v0, LT; # if-nez v1, :a # const/4 p1, 0 # :a # return-object p1 | accepted
            tested non-subtype    | (L%Runnable;)LT; | instance-of v1, p1, LT; # if-nez v1, :a # const/4 p1, 0 # :a # return-object p1 | but LT;
            declaring receiver    | (L%Throwable;)V | invoke-virtual {p1}, LT;->printStackTrace()V # return-void | accepted
            virtual on private    | ()V | invoke-virtual {p0}, LT;->hidden()V # return-void    | requires invoke-direct
            direct on virtual     | ()V | invoke-direct {p0}, LT;->open()V # return-void       | IncompatibleClassChangeError
            static on virtual     | ()V | invoke-static {}, LT;->open()V # return-void         | IncompatibleClassChangeError
            interface on class    | ()V | invoke-interface {p0}, LT;->open()V # return-void    | IncompatibleClassChangeError
            unrelated super       | ()V | invoke-super {p0}, L%Runnable;->run()V # return-void | IncompatibleClassChangeError
            private field         | (L%Long;)V | iget-wide v0, p1, L%Long;->value:J # return-void | IllegalAccessError
            foreign final field   | ()V | const/4 v0, 0 # sput v0, L%Long;->SIZE:I # return-void | IllegalAccessError
            package class         | ()V | const-class v0, [L%AbstractStringBuilder; # return-void | IllegalAccessError
            abstract class        | ()V | new-instance v0, L%Number; # return-void             | InstantiationError
            goto itself           | ()V | :a # goto :a                                         | branch offset of 0
            goto/32 itself        | ()V | :a # goto/32 :a                                      | accepted
            catch of a string     | ()V | :s # CALL # :e # .catch L%String; {:s .. :e} :h # return-void # :h # move-exception v0 # return-void | not a Throwable
            catch of missing      | ()V | :s # CALL # :e # .catch LMissing; {:s .. :e} :h # return-void # :h # move-exception v0 # throw v0 | accepted
            paired monitor        | ()V | move-object v0, p0 # monitor-enter p0 # monitor-exit v0 # return-void | accepted
            earlier alias         | ()V | move-object v0, p0 # nop # monitor-enter p0 # monitor-exit v0 # return-void | locking
            monitor kept          | ()V | monitor-enter p0 # return-void                       | locking
            monitor not held      | ()V | monitor-exit p0 # return-void                        | locking
            monitors crossed      | (LT;)V | monitor-enter p0 # monitor-enter p1 # monitor-exit p0 # monitor-exit p1 # return-void | locking
            no catch-all          | ()V | monitor-enter p0 # :s # CALL # :e # .catch LT; {:s .. :e} :h # :h # monitor-exit p0 # return-void | no catch-all
            catch-all             | ()V | monitor-enter p0 # :s # CALL # :e # .catchall {:s .. :e} :h # :h # monitor-exit p0 # return-void | accepted
            """)
    void matchesArtOutcome(String name, String descriptor, String body, String expectedOutcome) {
        assertThat(verifyMethod(expandMacros(descriptor), expandMacros(body))).contains(expectedOutcome);
    }

    private static String expandMacros(String text) {
        for (Map.Entry<String, String> macro : MACROS.entrySet()) {
            text = text.replace(macro.getKey(), macro.getValue());
        }
        return text.replace("%", "java/lang/");
    }

    private static String verifyMethod(String descriptor, String body) {
        String text = CLASS_TEXT.formatted(descriptor, body).replace('#', '\n');
        DexClasses classes = new DexClasses(List.of(SmaliAssembler.assemble("T.smali", text)));
        DalvikCode code = classes.findClass("T").readCode("m", descriptor);
        ClassHierarchy hierarchy = createHierarchy(classes.findClass("T").getNode());
        try {
            RegisterFlow flow = RegisterFlow.verify(new MethodHeader("T", "m", descriptor, false), code, hierarchy);
            for (int index = 0; index < code.size(); index++) {
                LinkageChecks.Failure failure = new LinkageChecks("T", hierarchy).findFailure(code.get(index));
                if (failure != null) {
                    return failure.error().getSimpleName();
                }
            }
            if (flow.getUnresolvedClass() != null) {
                return "unresolved " + flow.getUnresolvedClass();
            }
            return flow.getMonitorImbalance() == null ? "accepted" : "locking";
        } catch (InvalidCodeException e) {
            return e.getMessage();
        }
    }

    /** {@code own} and the JDK's classes. */
    static ClassHierarchy createHierarchy(ClassNode own) {
        return new ClassHierarchy(name -> name.equals(own.name) ? own : readJdkClass(name));
    }

    private static ClassNode readJdkClass(String name) {
        try {
            ClassNode node = new ClassNode();
            new ClassReader(name).accept(node, ClassReader.SKIP_CODE);
            return node;
        } catch (IOException _) {
            return null;
        }
    }
}
