package twinvm.integration.linking;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

class RealLibrariesTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "Parser, org.jsoup.Jsoup",
        "Compressor, org.tukaani.xz.XZ",
        "Numerics, org.apache.commons.math3.Field",
        "ScriptEngine, org.luaj.vm2.Lua"
    })
    void printsWhatItPrintsOnHotSpot(String program, Class<?> library) {
        LinkingPrograms.open("libraries/" + program, library).assertSameAsHost();
    }

    @Test
    void kotlinsBytecodeRuns() throws ClassNotFoundException {
        LinkingPrograms.open("libraries/FromKotlin", okio.Okio.class, Class.forName("kotlin.Unit"))
                .assertSameAsHost();
    }

    @Test
    void junit4RunsTests() throws ClassNotFoundException {
        LinkingPrograms.open("libraries/UnitTests", org.junit.Rule.class, Class.forName("org.hamcrest.Matcher"))
                .assertSameAsHost();
    }

    @Test
    void jacksonMapsObjects() {
        LinkingPrograms.open("libraries/ObjectMapping", JsonMapper.class, JacksonException.class, JsonProperty.class)
                .assertSameAsHost();
    }

    @Test
    void guiceInjectsAndIntercepts() throws ClassNotFoundException {
        LinkingPrograms.open(
                        "libraries/Injection",
                        loadClasses(
                                "com.google.inject.Guice",
                                "com.google.common.base.Preconditions",
                                "com.google.common.util.concurrent.internal.InternalFutures",
                                "jakarta.inject.Inject",
                                "org.aopalliance.aop.Advice"))
                .assertSameAsHost();
    }

    @Test
    void junitJupiterRunsTests() throws ClassNotFoundException {
        LinkingPrograms.open(
                        "libraries/JupiterTests",
                        loadClasses(
                                "org.junit.jupiter.api.Test",
                                "org.junit.jupiter.params.ParameterizedTest",
                                "org.junit.jupiter.engine.JupiterTestEngine",
                                "org.junit.platform.commons.JUnitException",
                                "org.junit.platform.engine.TestEngine",
                                "org.junit.platform.launcher.Launcher",
                                "org.opentest4j.AssertionFailedError"))
                .assertSameAsHost();
    }

    private static Class<?>[] loadClasses(String... names) throws ClassNotFoundException {
        Class<?>[] classes = new Class<?>[names.length];
        for (int i = 0; i < names.length; i++) {
            classes[i] = Class.forName(names[i]);
        }
        return classes;
    }

    @Test
    void javacWritesTheSameBytes() {
        LinkingPrograms.open("libraries/Compiler")
                .withArguments("../samples/Sieve.java")
                .assertSameAsHost();
    }
}
