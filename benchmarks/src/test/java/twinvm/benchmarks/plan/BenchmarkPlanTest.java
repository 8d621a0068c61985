package twinvm.benchmarks.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

class BenchmarkPlanTest {

    @TempDir
    Path directory;

    @Test
    void suiteListsEveryProgramOfItsPackage() {
        try (OpenProgram any = Suite.open(List.of("sieve")).get(0).program()) {
            assertThat(BenchmarkTarget.findMethods(any.code(), "twinvm.benchmarks.suite.*.run"))
                    .extracting(BenchmarkTarget::name)
                    .containsExactlyInAnyOrderElementsOf(Suite.NAMES);
        }
    }

    @Test
    void unknownProgramErrorListsValidNames() {
        assertThatThrownBy(() -> Suite.open(List.of("Seive"))).hasMessageContainingAll("Seive", "Sieve, Matrix");
    }

    @Test
    void onlyStaticMethodsWithoutParametersCanBeTimed() throws IOException {
        Path source = Files.writeString(
                directory.resolve("Shop.java"),
                "package app; class Shop { static void fill() {} static void sell(int n) {} void open() {} }");

        try (ProgramCode code = new ProgramOpener(Program.opener()).open(source)) {
            assertThat(BenchmarkTarget.findMethods(code, "Shop.fill"))
                    .extracting(BenchmarkTarget::name)
                    .containsExactly("Shop.fill");
            for (String invalid : List.of("app.Shop.sell", "app.Shop.open", "Stall.fill", "fill")) {
                assertThatThrownBy(() -> BenchmarkTarget.findMethods(code, invalid))
                        .isInstanceOf(InputException.class)
                        .hasMessageContaining(invalid);
            }
        }
    }

    @Test
    void zeroIsAPeerWhereItIsInstalled() throws IOException {
        Files.writeString(directory.resolve("release"), "JAVA_VERSION=\"25.0.1\"\n");
        List<InstalledJdk> jdks = List.of(InstalledJdk.fromHome(directory));
        assertThat(BenchmarkPlan.createPeerEngines(jdks, true))
                .extracting(engine -> engine.toKey().vm())
                .containsExactly("xint", "jit");

        Files.createDirectories(directory.resolve("lib/zero"));
        assertThat(BenchmarkPlan.createPeerEngines(jdks, true))
                .extracting(BenchmarkEngine::getLabel)
                .containsExactly("java -Xint 25.0.1", "java -zero 25.0.1", "java (JIT) 25.0.1");
        assertThat(BenchmarkPlan.createPeerEngines(jdks, false))
                .extracting(BenchmarkEngine::getLabel)
                .containsExactly("java -Xint 25.0.1");
    }

    @Test
    void peerMustBeJava25OrLater() throws IOException {
        assertThatThrownBy(() -> InstalledJdk.fromHome(directory))
                .hasMessageContaining("not the home directory of a JDK");

        Files.writeString(directory.resolve("release"), "JAVA_VERSION=\"1.8.0_402\"\n");
        assertThatThrownBy(() -> InstalledJdk.fromHome(directory)).hasMessageContaining("must be Java 25 or later");
    }
}
