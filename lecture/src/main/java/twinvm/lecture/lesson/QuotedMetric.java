package twinvm.lecture.lesson;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A metric that a lesson's explanation quotes. {@code web/lesson/stepper.js} shows it below the stepper of its run.
 *
 * @param messageKey the message that labels it
 * @param subject the method, class, member or output key that it describes, if any
 */
record QuotedMetric(
        String runName,
        String machineName,
        String messageKey,
        @Nullable String subject,
        String value) {

    /** Parses a template key of the form {@code RUN.VM.METRIC}. */
    static QuotedMetric of(String templateKey, String value) {
        List<String> segments = List.of(templateKey.split("\\."));
        String group = segments.get(2);
        boolean hasSubject = segments.size() > 3 && !group.equals("heap");
        String metricName = hasSubject && segments.size() == 4 ? group : segments.getLast();
        return new QuotedMetric(
                segments.get(0),
                segments.get(1),
                "lesson.metric." + metricName,
                hasSubject ? segments.get(3) : null,
                value);
    }
}
