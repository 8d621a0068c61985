// The waterfall chart: the change in a count that each pass causes.
import { formatNumber, t } from "common/page.js";
import { layOutRows } from "report/bars.js";
import { resolveColor } from "report/report.js";

const ROW_HEIGHT = 28;

/**
 * Returns a chart for `createChartSection`. `steps[0]` is the naive translation, and each later step enables one more
 * pass.
 */
export function createWaterfallChart(steps, getCount) {
  const values = steps.map(getCount);
  const createTotalRow = (label, value) => ({
    label,
    from: 0,
    to: value,
    text: formatNumber(value),
    fill: resolveColor("palette-1"),
  });
  const changes = steps.slice(1).map(({ pass }, index) => {
    const [before, after] = [values[index], values[index + 1]];
    return {
      label: pass,
      from: Math.min(before, after),
      to: Math.max(before, after),
      text: (after > before ? "+" : "−") + formatNumber(Math.abs(after - before)),
      fill: resolveColor(after > before ? "danger" : "written"),
    };
  });
  const rows = [
    createTotalRow(steps[0].pass, values[0]),
    ...changes.filter((change) => change.to > change.from),
    createTotalRow(t("report.waterfall.end"), values.at(-1)),
  ];
  return (width) => defineWaterfallChart(rows, width);
}

function defineWaterfallChart(rows, width) {
  const [labels, texts] = ["label", "text"].map((property) => rows.map((row) => row[property]));
  const { margins, labelHeight, splitNumber, yAxis } = layOutRows(labels, texts, width);
  return {
    height: Math.max(ROW_HEIGHT, labelHeight + 4) * rows.length + 48,
    grid: { top: 8, bottom: 40, ...margins },
    xAxis: { type: "value", splitNumber, axisLabel: { formatter: formatNumber, hideOverlap: true } },
    yAxis,
    series: [
      { type: "bar", stack: "pass", silent: true, itemStyle: { color: "none" }, data: rows.map((row) => row.from) },
      {
        type: "bar",
        stack: "pass",
        label: {
          show: true,
          position: "right",
          color: resolveColor("text"),
          formatter: ({ dataIndex }) => rows[dataIndex].text,
        },
        data: rows.map((row) => ({ value: row.to - row.from, itemStyle: { color: row.fill } })),
      },
    ],
  };
}
