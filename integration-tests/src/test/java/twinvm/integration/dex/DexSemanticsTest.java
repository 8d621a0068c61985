package twinvm.integration.dex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static twinvm.integration.dex.SmaliProgramsTest.REGISTER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.integration.Guest;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;
import twinvm.workbench.dexfile.DexOutput;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

/** Dex code behaves as on ART where that differs from the JVM. The expected values are from ART's source. */
class DexSemanticsTest {
    @TempDir
    Path directory;

    @Test
    void linksAndVerifiesAsArtDoes() throws IOException {
        Files.writeString(directory.resolve("Calls.smali"), """
                .class public LCalls;
                .super Ljava/lang/Exception;
                .field private static hidden:I
                .method public constructor <init>()V
                    .registers 2
                    const-string v0, "inherited"
                    invoke-direct {p0, v0}, Ljava/lang/Exception;-><init>(Ljava/lang/String;)V
                    return-void
                .end method
                .method public getMessage()Ljava/lang/String;
                    .registers 1
                    invoke-super {p0}, LCalls;->getMessage()Ljava/lang/String;
                    move-result-object p0
                    return-object p0
                .end method
                .method public printStackTrace()V
                    .registers 1
                    invoke-direct {p0}, LCalls;->getMessage()Ljava/lang/String;
                    return-void
                .end method
                """);
        Files.writeString(directory.resolve("Calls$Inner.smali"), """
                .class public LCalls$Inner;
                .super Ljava/lang/Object;
                .method static constructor <clinit>()V
                    .registers 1
                    sget v0, LCalls;->hidden:I
                    return-void
                .end method
                """);
        Files.writeString(directory.resolve("Unverifiable.smali"), """
                .class public LUnverifiable;
                .super Ljava/lang/Object;
                .method public static getLength(I)I
                    .registers 1
                    array-length p0, p0
                    return p0
                .end method
                """);
        Path source = Files.writeString(
                Files.createDirectory(directory.resolve("src")).resolve("Main.java"), """
                void main() throws Exception {
                    var calls = (Exception) Class.forName("Calls").getConstructor().newInstance();
                    IO.println(calls.getMessage());
                    try {
                        calls.printStackTrace();
                    } catch (LinkageError e) {
                        IO.println(e.getClass().getSimpleName());
                    }
                    for (String name : new String[] {"Calls$Inner", "Unverifiable", "Unverifiable"}) {
                        try {
                            Class.forName(name);
                        } catch (LinkageError e) {
                            IO.println(e.getClass().getSimpleName());
                        }
                    }
                }
                """);
        Program.Opener opener = Program.opener().classPath(directory.toString());
        Guest.Result result = Guest.of(opener.open(source)).run(REGISTER);

        assertThat(result.out().lines())
                .as(result.err())
                .containsExactly(
                        "inherited",
                        "IncompatibleClassChangeError",
                        "IllegalAccessError",
                        "VerifyError",
                        "VerifyError");
        assertThatThrownBy(() -> Guest.of(opener.open(source)).run(Configuration.stack()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("only the register VM");
    }

    @Test
    void emptyFinalizerIsNotRegistered() throws IOException {
        for (String name : List.of("Empty", "NotEmpty")) {
            Files.writeString(directory.resolve(name + ".smali"), """
                    .class public L%s;
                    .super Ljava/lang/Object;
                    .method public constructor <init>()V
                        .registers 1
                        invoke-direct {p0}, Ljava/lang/Object;-><init>()V
                        return-void
                    .end method
                    .method protected finalize()V
                        .registers 1
                        %s
                        return-void
                    .end method
                    """.formatted(
                            name, name.equals("Empty") ? "" : "invoke-static {}, Ljava/lang/Thread;->yield()V"));
        }
        Path source = Files.writeString(
                Files.createDirectory(directory.resolve("src")).resolve("Main.java"), """
                void main() throws Exception {
                    for (String name : new String[] {"Empty", "NotEmpty"}) {
                        var phantom = new PhantomReference<>(Class.forName(name).getConstructor().newInstance(), null);
                        System.gc();
                        IO.println(phantom.refersTo(null));
                    }
                }
                """);
        Guest.Result result = Guest.of(
                        Program.opener().classPath(directory.toString()).open(source))
                .run(REGISTER);

        assertThat(result.out().lines()).as(result.err()).containsExactly("true", "false");
    }

    @Test
    void smaliTreeOnClassPathHasArtNullMessages() throws IOException {
        Path source = Files.writeString(directory.resolve("Nulls.java"), """
                package app;
                public class Nulls {
                    static class Base { int[] counts; }
                    static class Node extends Base {}
                    static void dereference(int kind, Node node, int[] array, String text, Runnable task) {
                        switch (kind) {
                            case 0 -> array = node.counts;
                            case 1 -> node.counts = array;
                            case 2 -> array[0]++;
                            case 3 -> array[0] = 1;
                            case 4 -> kind = array.length;
                            case 5 -> text.indexOf(text, 1);
                            case 6 -> task.run();
                            case 7 -> { synchronized (text) {} }
                            case 8 -> throw null;
                            default -> throw new NullPointerException();
                        }
                    }
                    public static void main(String[] args) {
                        for (int kind = 0; kind < 10; kind++) {
                            try {
                                dereference(kind, null, null, null, null);
                            } catch (NullPointerException e) {
                                System.out.println(e.getMessage());
                            }
                        }
                    }
                }
                """);
        Path smali = directory.resolve("smali");
        try (ProgramCode code = new ProgramOpener(Program.opener()).open(source)) {
            new DexOutput(List.of(code), TranslatorOptions.FULL).writeSmali(smali);
        }
        Program program = Program.opener()
                .classPath(smali.toString())
                .mainClass("app.Nulls")
                .open();

        String fieldAccess = " field 'int[] app.Nulls$Base.counts' on a null object reference in method 'void"
                + " app.Nulls.dereference(int, app.Nulls$Node, int[], java.lang.String, java.lang.Runnable)'";
        assertThat(Guest.of(program).run(REGISTER).out().lines())
                .containsExactly(
                        "Attempt to read from" + fieldAccess,
                        "Attempt to write to" + fieldAccess,
                        "Attempt to read from null array",
                        "Attempt to write to null array",
                        "Attempt to get length of null array",
                        "Attempt to invoke virtual method 'int java.lang.String.indexOf(java.lang.String, int)'"
                                + " on a null object reference",
                        "Attempt to invoke interface method 'void java.lang.Runnable.run()' on a null object reference",
                        "Attempt to do a synchronize operation on a null object",
                        "throw with null exception",
                        "null");
    }
}
