package twinvm.lecture.report;

import java.util.List;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;
import twinvm.lecture.Language;
import twinvm.lecture.page.HtmlPage;

/** Renders a page that embeds Apache ECharts. */
final class ChartPage {
    /** The version must equal that of the WebJar in this module's pom. */
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

    private ChartPage() {}

    static String render(String module, String title, Language language, Object data) {
        ObjectMapper json = JsonMapper.builder()
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .build();
        return new HtmlPage(module, List.of("report/report.css"), List.of(ECHARTS)).render(title, language, data, json);
    }
}
