package twinvm.lecture;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** Gives a test class one browser, and fails each test whose page reported an error. */
abstract class BrowserFixture {
    static InstalledBrowser browser;

    @BeforeAll
    static void openBrowser() {
        browser = new InstalledBrowser();
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }

    @AfterEach
    void assertNoPageErrors() {
        browser.assertNoErrors();
    }
}
