package twinvm.integration.dex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jf.dexlib2.Opcode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;

/** Programs written in smali, which together use every opcode. */
class SmaliProgramsTest {
    static final Path TOUR = Path.of("src/test/smali/Tour.smali");
    static final Configuration REGISTER = Configuration.register(Optimisation.FULL);

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void tourPrintsItsExpectedOutput(Dispatch dispatch) throws IOException {
        Guest.Result result = Guest.fromFile(TOUR).run(REGISTER.with(dispatch));

        List<String> expected = Pattern.compile(" # prints (.*)")
                .matcher(Files.readString(TOUR))
                .results()
                .map(comment -> comment.group(1))
                .toList();
        assertThat(result.out().lines()).as(result.err()).containsExactlyElementsOf(expected);
    }

    @Test
    void operatorsMatchJavaSemantics() throws IOException {
        OperatorProgram program = new OperatorProgram();
        Guest.Result result = Guest.fromFile(
                        Files.writeString(directory.resolve("Operators.smali"), program.getSmaliSource()))
                .run(REGISTER);

        assertThat(result.out().lines())
                .as(result.err())
                .containsExactlyElementsOf(Guest.fromSource(program.getJavaSource())
                        .runOnHost()
                        .out()
                        .lines()
                        .toList());
    }

    @Test
    void everyOpcodeIsCovered() throws IOException {
        Set<String> tokens =
                new HashSet<>(List.of((Files.readString(TOUR) + new OperatorProgram().getSmaliSource()).split("\\s+")));
        org.jf.dexlib2.Opcodes dex039 = org.jf.dexlib2.Opcodes.forDexVersion(39);
        List<String> names = IntStream.range(0, 256)
                .mapToObj(dex039::getOpcodeByValue)
                .filter(opcode -> opcode != null && !opcode.odexOnly())
                .map((Opcode opcode) -> opcode.name)
                .toList();

        assertThat(names).hasSize(224).isSubsetOf(tokens);
    }

    @Test
    void typeErrorFailsVerification() throws IOException {
        assertThatThrownBy(() -> runMain("const/16 v1, 0x40\narray-length v1, v1\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Bad.smali holds invalid code (VerifyError): Bad.main")
                .hasMessageEndingWith("array-length at 0002: v1 holds a 32-bit number, but a reference is needed");
    }

    @Test
    void missingFrameworkClassIsReportedOnUse() throws IOException {
        Guest.Result result = runMain("""
                sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
                invoke-virtual {v0}, Ljava/io/PrintStream;->println()V
                const-string v1, "tag"
                invoke-static {v1, v1}, Landroid/util/Log;->d(Ljava/lang/String;Ljava/lang/String;)I
                """);

        assertThat(result.out()).isEqualTo("\n");
        assertThat(result.err()).contains("android/util/Log", "the Android framework is unavailable");
    }

    private Guest.Result runMain(String code) throws IOException {
        String text = """
                .class public LBad;
                .super Ljava/lang/Object;
                .method public static main([Ljava/lang/String;)V
                .locals 2
                %sreturn-void
                .end method
                """.formatted(code);
        return Guest.fromFile(Files.writeString(directory.resolve("Bad.smali"), text))
                .run(REGISTER);
    }
}
