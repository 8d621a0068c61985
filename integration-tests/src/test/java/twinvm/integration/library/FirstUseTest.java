package twinvm.integration.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;

/** HotSpot initializes much of the library before {@code main}. Here any part can be a program's first action. */
class FirstUseTest {
    private static final Guest PROGRAM = Guest.fromSource("""
            import java.io.File;
            import java.lang.constant.*;
            import java.lang.invoke.*;
            import java.util.*;

            public class Main {
                public static void main(String[] args) throws Throwable {
                    for (String action : args) {
                        Runnable task = () -> {};
                        System.out.println(perform(action));
                    }
                }

                static Object perform(String action) throws Throwable {
                    return switch (action) {
                        case "method descriptor" -> MethodTypeDesc.ofDescriptor("(I)J").displayDescriptor();
                        case "class descriptor" -> ClassDesc.ofDescriptor("Z").arrayType();
                        case "constable" -> int.class.describeConstable();
                        case "method type" -> MethodType.methodType(long.class).describeConstable();
                        case "method handle" -> MethodHandles.identity(int.class).invoke(3);
                        case "type kind" -> java.lang.classfile.TypeKind.INT.upperBound();
                        case "generator" -> Class.forName("java.lang.invoke.InvokerBytecodeGenerator");
                        case "layer" -> ModuleLayer.empty().configuration().modules();
                        case "changed properties" -> {
                            Properties original = System.getProperties();
                            System.setProperties(new Properties());
                            String result = new File("a", "b") + " " + Main.class.getResource("absent")
                                    + " " + ClassLoader.getSystemClassLoader().getName();
                            System.setProperties(original);
                            yield result;
                        }
                        default -> throw new IllegalArgumentException(action);
                    };
                }
            }""");

    @Test
    void eachActionWorksInAFreshVm() {
        List<String> actions = List.of(
                "method descriptor",
                "class descriptor",
                "constable",
                "method type",
                "method handle",
                "type kind",
                "generator",
                "layer",
                "changed properties");
        List<String> expected = PROGRAM.withArguments(actions.toArray(String[]::new))
                .runOnHost()
                .out()
                .lines()
                .toList();
        assertThat(expected).hasSameSizeAs(actions);
        for (int i = 0; i < actions.size(); i++) {
            Guest.Result actual = PROGRAM.withArguments(actions.get(i)).run(Configuration.stack());
            assertThat(actual.out() + actual.err()).as(actions.get(i)).isEqualTo(expected.get(i) + "\n");
        }
    }
}
