package twinvm.translator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import twinvm.translator.pipeline.Translator;
import twinvm.translator.pipeline.TranslatorOptions;

/**
 * Each pass has a directory under {@code src/test/golden}, with a small method and its code without and with the pass.
 * Run with {@code -Dgolden.update} to rewrite the listings, and review them as a diff.
 */
class PassesTest {
    private static final TranslatorOptions FULL =
            TranslatorOptions.FULL.withEscapeAnalysis(true).withExplain(true);

    static List<String> getPassNames() {
        return Translator.getPassNames();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("getPassNames")
    void passOutputMatchesGoldenListing(String pass) throws IOException {
        Path directory = Path.of("src/test/golden", pass);
        CompiledExample example = new CompiledExample(Files.readString(directory.resolve("Example.java")));

        List<String> without =
                GoldenListing.of(example.translate("example", FULL.withPass(CompiledExample.getPass(pass), false)));
        List<String> with = GoldenListing.of(example.translate("example", FULL));

        List<String> listing = Stream.of(List.of("without " + pass), without, List.of("", "with " + pass), with)
                .flatMap(List::stream)
                .toList();
        if (System.getProperty("golden.update") != null) {
            Files.write(directory.resolve("dalvik.txt"), listing);
        }
        assertThat(with).isNotEqualTo(without);
        assertThat(listing).containsExactlyElementsOf(Files.readAllLines(directory.resolve("dalvik.txt")));
    }
}
