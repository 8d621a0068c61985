package twinvm.integration.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;

/** The programs in {@code src/test/library} use the JDK widely, and must print what they print on the host. */
class ClassLibraryTest {
    private static final Path PROGRAMS = Path.of("src/test/library");

    @ParameterizedTest
    @ValueSource(strings = {"Language", "Compression", "Locales", "Services", "StackWalks"})
    void behavesAsOnTheHost(String name) {
        Guest.fromFile(PROGRAMS.resolve(name + ".java")).assertSameAsHost();
    }

    /** These load hundreds of classes, and test the runtime that both VMs share. */
    @ParameterizedTest
    @ValueSource(strings = {"BuiltInLoaders", "BulkOperations", "Platform", "Sql", "Xml"})
    void behavesAsOnTheHostOnTheStackVm(String name) {
        Guest guest = Guest.fromFile(PROGRAMS.resolve(name + ".java"));
        Guest.Result expected = guest.runOnHost();
        assertThat(expected.exitStatus()).as(expected.err()).isZero();
        Guest.Result actual = guest.run(Configuration.stack());
        assertThat(actual.out()).as(actual.err()).isEqualTo(expected.out());
    }

    @Test
    void minorCollectionsSkipOnlyOldRoots() {
        Guest.fromFile(PROGRAMS.resolve("OldRoots.java"))
                .withFlags("-Xmn512k", "-XX:MaxTenuringThreshold=2")
                .assertSameAsHost();
    }

    @Test
    void unsupportedFeatureFailsAtTheCallAndIsNamed() {
        Guest.fromFile(PROGRAMS.resolve("UnsupportedFeatures.java")).assertPrints("""
                java.lang.UnsatisfiedLinkError: twinvm does not support native code (JNI): UnsupportedFeatures.inC
                java.lang.UnsatisfiedLinkError: twinvm does not support native code (JNI): cannot load absent
                java.lang.UnsupportedOperationException: twinvm does not support sockets and networking
                java.lang.UnsupportedOperationException: twinvm does not support sockets and networking
                java.io.IOException: twinvm does not support starting processes
                java.lang.UnsatisfiedLinkError: twinvm does not support processes: java.lang.ProcessHandleImpl.parent0
                java.lang.UnsatisfiedLinkError: twinvm does not support operating system logins: com.sun.security.auth.module.UnixSystem.getUnixInfo
                java.awt.HeadlessException: twinvm does not support the windows of AWT and Swing
                java.lang.UnsupportedOperationException: Setting a Security Manager is not supported
                /10.1.2.3
                java.awt.Rectangle[x=3,y=3,width=2,height=2]
                """);
    }

    /** Without their fast paths, each of these takes between 2 and 35 million instructions. */
    @Test
    void firstUseOfFormattingAndBigNumbersIsCheap() {
        Guest.Result result = Guest.fromSource("""
                        class Main {
                            public static void main(String[] args) {
                                int number = new java.util.Scanner("12345").nextInt();
                                System.out.printf("%,d %.2f", number, new java.math.BigDecimal("1.500"));
                            }
                        }""")
                .withFlags("-Duser.language=de", "-Duser.country=DE")
                .run(Configuration.stack());

        assertThat(result.out()).isEqualTo("12.345 1,50");
        assertThat(result.run().library().instructions()).isLessThan(1_000_000);
    }
}
