package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.lecture.stepper.TracePrinter;
import twinvm.workbench.text.TextWidth;
import twinvm.workbench.trace.Trace;

class TracePrinterTest {
    @Test
    void linesFitTheWidthAndStayAlignedWithWideAndControlCharacters(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("T.java"), """
                class T {
                    public static void main(String[] args) {
                        int x = args.length + 2;
                        System.out.println("\\033[2J%s" + x);
                    }
                }""".formatted("很长的字符串".repeat(30)));
        Trace trace = TraceFixtures.recordTrace(file, 100);

        for (Language language : Language.values()) {
            List<String> lines = new ArrayList<>();
            TracePrinter.print(trace, new MessageCatalog(language), lines::add);

            assertThat(lines)
                    .allMatch(line -> TextWidth.measureWidth(line) <= TracePrinter.WIDTH && !line.contains("\033"));
            assertThat(lines)
                    .filteredOn(line -> line.contains(" |"))
                    .hasSizeGreaterThan(10)
                    .allMatch(line -> TextWidth.measureWidth(line.substring(0, line.indexOf(" |"))) == 58);
            assertThat(lines).anyMatch(line -> line.matches(".*istore_1 +x = 2 +\\|.*add-int/lit8 .* x = 2"));
        }
    }
}
