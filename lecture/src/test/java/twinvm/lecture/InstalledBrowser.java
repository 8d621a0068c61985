package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The installed Chromium, or Firefox with {@code -Dbrowser.firefox}, controlled by Playwright through the installed
 * Node.js. Nothing is downloaded.
 */
final class InstalledBrowser implements AutoCloseable {
    private final Playwright playwright;
    private final Browser browser;
    private final Page page;
    private final List<String> errors = new ArrayList<>();

    /**
     * If either program is missing, fails when the environment has {@code CI=true}, and otherwise skips the calling
     * tests.
     */
    InstalledBrowser() {
        boolean usesFirefox = Boolean.getBoolean("browser.firefox");
        Path executable = usesFirefox
                ? requireExecutable("firefox", "firefox-esr")
                : requireExecutable("chromium", "chromium-browser", "google-chrome");
        Path node = requireExecutable("node", "node.exe");
        playwright = Playwright.create(new Playwright.CreateOptions()
                .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1", "PLAYWRIGHT_NODEJS_PATH", node.toString())));
        BrowserType.LaunchOptions options = new BrowserType.LaunchOptions().setExecutablePath(executable);
        // The channel moz-firefox controls an unpatched Firefox through WebDriver BiDi.
        browser = usesFirefox
                ? playwright.firefox().launch(options.setChannel("moz-firefox").setArgs(List.of("--offline")))
                : playwright
                        .chromium()
                        .launch(options.setArgs(List.of(
                                "--disable-gpu", "--disable-background-networking", "--disable-component-update")));
        page = browser.newPage(new Browser.NewPageOptions().setOffline(true));
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> errors.add(message.text()));
        page.onRequest(request -> {
            if (!request.url().matches("(?s)(file|data):.*")) {
                errors.add("request for " + request.url());
            }
        });
    }

    private static Path requireExecutable(String... names) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(directory -> Arrays.stream(names).map(name -> Path.of(directory, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> reportMissingExecutable(names[0]));
    }

    private static Path reportMissingExecutable(String name) {
        String message = "The browser tests require " + name + " on the PATH.";
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            throw new AssertionError(message);
        }
        // Maven does not print the reason for a skipped test.
        System.err.println(message + " They are skipped.");
        return abort(message);
    }

    /** Loads {@code file} as a new document in a 1280x720 viewport, with {@code fragment} as the URL fragment. */
    Page openPage(Path file, String fragment) {
        return openPage(file, fragment, 1280, 720);
    }

    Page openPage(Path file, String fragment, int width, int height) {
        page.navigate("about:blank");
        page.setViewportSize(width, height);
        page.navigate(file.toUri() + "#" + fragment);
        page.waitForSelector("h1");
        return page;
    }

    /** Asserts that there was no script error, console message or network request since the last call. */
    void assertNoErrors() {
        List<String> reported = List.copyOf(errors);
        errors.clear();
        assertThat(reported).isEmpty();
    }

    @Override
    public void close() {
        browser.close();
        playwright.close();
    }
}
