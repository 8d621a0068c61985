// The report of twinvm bench.
import { h } from "common/dom.js";
import { data, t } from "common/page.js";
import { createBarChart, formatRounded } from "report/bars.js";
import { createChartSection, createParagraph, getReportText, renderReport } from "report/report.js";

const formatRatio = (value) => `${formatRounded(value)}×`;

/** The chart options of each metric. `scale` converts a recorded value to the unit that the chart's note states. */
const METRIC_STYLES = {
  SPEEDUP: { format: formatRatio, reference: 1, testsSignificance: true },
  SPEED: { format: formatRatio, reference: 1 },
  BASELINE: { format: formatRatio, reference: 1, testsSignificance: true },
  TIME: { format: formatRounded, scale: 1e-6 },
  INSTRUCTIONS: { format: formatRounded, reference: 1, withoutIntervals: true },
  COLLECTION: { format: (value) => `${Number(value.toFixed(1))}%`, scale: 100, withoutIntervals: true },
};

function createMetricSection({ metric, series: allSeries }) {
  const { scale = 1, withoutIntervals, testsSignificance, ...options } = METRIC_STYLES[metric];
  const series = allSeries.filter(({ byProgram }) => Object.values(byProgram).some((estimate) => estimate.value > 0));
  if (series.length === 0) {
    return null;
  }
  const toMetric = (estimate, programCount = data.programs.length) => {
    if (!estimate) {
      return undefined;
    }
    const [value, low, high] = [estimate.value, estimate.low, estimate.high].map((number) => number * scale);
    const isFaint = testsSignificance && !(low > 1 || high < 1);
    const text = isFaint ? t("bench.insignificant") : options.format(value);
    const total = data.programs.length;
    return {
      value,
      low,
      high,
      isFaint,
      text: programCount < total ? t("bench.partialMean", { text, programCount, total }) : text,
    };
  };
  const withMean = data.programs.length > 1 && series.some(({ mean }) => mean !== null);
  const groups = withMean ? [t("bench.mean"), ...data.programs] : data.programs;
  const rows = series.map(({ label, byProgram, mean }) => ({
    label,
    metrics: [
      ...(withMean ? [toMetric(mean, Object.keys(byProgram).length)] : []),
      ...data.programs.map((program) => toMetric(byProgram[program])),
    ],
  }));
  const note = [t(`bench.${metric}.note`), withoutIntervals ? "" : t("bench.intervals")].join(
    t("page.sentenceSeparator"),
  );
  return createChartSection(
    metric.toLowerCase(),
    { title: t(`bench.${metric}`), note, scope: data.host },
    createBarChart(groups, rows, options),
  );
}

renderReport(
  () => t("bench.title"),
  () => [h("div", {}, getReportText().paragraphs.map(createParagraph)), data.charts.map(createMetricSection)],
);
