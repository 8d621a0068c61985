// Grouped horizontal bar charts, with a value label and an optional error bar for each bar.
import { formatNumber, getPaletteIndex } from "common/page.js";
import { resolveColor } from "report/report.js";
import { FONT_SIZE, LINE_HEIGHT, measureText, wrapText } from "report/text-layout.js";

const BAR_HEIGHT = 20;
const GROUP_GAP = 16;
const LEGEND_ROW_HEIGHT = 32;

/** The width of a legend item without its label. */
const LEGEND_ITEM_INSET = 46;
const LABEL_MARGIN = 12;
const MAX_LABEL_SHARE = 0.33;
const AXIS_HEIGHT = 40;

/** The shades of each accent color, by palette index. */
const MACHINE_SHADES = [
  ["#2f7ed8", "#7ab3ee", "#14508f"],
  ["#e8862e", "#b3500c", "#f3b97c", "#d4a017", "#8a6a3c", "#e4572e"],
  ["#1a9c9c", "#74cfcf", "#0d6363"],
  ["#c94f9b", "#e6a0cb", "#872a63"],
  ["#7f9c23", "#b9d06f", "#506413"],
];

/** For a series that is not a twinvm machine, such as the host JVM. */
const NEUTRAL_SHADES = ["#8b95a3", "#5c6673", "#b9c1cc"];

/** Hatching distinguishes the shades of one machine's color. */
const HATCHING = [
  undefined,
  ...[Math.PI / 4, -Math.PI / 4, Math.PI / 2, 0].map((rotation) => ({
    color: "#ffffff70",
    dashArrayX: [1, 0],
    dashArrayY: [2, 5],
    rotation,
  })),
];

/**
 * Returns a chart for `createChartSection`. Each element of `series` has a `label` that starts with its machine's name,
 * and `metrics`: for each group, either undefined or a `value` with optional `low` and `high` bounds. A metric's `text`
 * replaces its formatted value, and `isFaint` draws its bar translucent.
 */
export function createBarChart(groups, series, options = {}) {
  return (width) => defineBarChart(groups, series, width, options);
}

/** Returns the height of a legend of `labels` that wraps at `width`. */
export function measureLegend(labels, width) {
  let [rowCount, x] = [1, 0];
  for (const itemWidth of labels.map((label) => measureText(label) + LEGEND_ITEM_INSET)) {
    [rowCount, x] = x > 0 && x + itemWidth > width ? [rowCount + 1, itemWidth] : [rowCount, x + itemWidth];
  }
  return LEGEND_ROW_HEIGHT * rowCount;
}

/** Returns the category axis and the margins of a chart with horizontal bars. Long `labels` wrap, and are never cut. */
export function layOutRows(labels, valueTexts, width) {
  const wrapped = labels.map((label) => wrapText(label, MAX_LABEL_SHARE * width));
  const texts = wrapped.map((lines) => lines.join("\n"));
  const computeMargin = (candidates) => Math.max(0, ...candidates.map((text) => measureText(text))) + LABEL_MARGIN;
  const margins = { left: computeMargin(texts), right: computeMargin(valueTexts) };
  return {
    margins,
    labelHeight: LINE_HEIGHT * Math.max(...wrapped.map((lines) => lines.length)),
    splitNumber: Math.max(1, Math.floor((width - margins.left - margins.right) / 130)),
    yAxis: { type: "category", data: texts, inverse: true, axisLabel: { interval: 0, lineHeight: LINE_HEIGHT } },
  };
}

function defineBarChart(groups, series, width, { format = formatNumber, reference, legend = true }) {
  const labels = series.map(({ label }) => label);
  const top = (legend ? measureLegend(labels, width) : 0) + 8;
  const formatMetric = (metric) => metric.text ?? format(metric.value);
  const valueTexts = series.flatMap(({ metrics }) => metrics.filter(Boolean).map(formatMetric));
  const { margins, labelHeight, splitNumber, yAxis } = layOutRows(groups, valueTexts, width);
  const groupHeight = Math.max(BAR_HEIGHT * series.length, labelHeight) + GROUP_GAP;
  return {
    height: top + groupHeight * groups.length + AXIS_HEIGHT,
    grid: { top, bottom: AXIS_HEIGHT, ...margins },
    legend: { show: legend, selectedMode: false, data: labels },
    xAxis: { type: "value", splitNumber, axisLabel: { formatter: format, hideOverlap: true } },
    yAxis,
    series: [
      ...series.map(({ label, metrics }, index) => ({
        type: "bar",
        name: label,
        barWidth: BAR_HEIGHT - 2,
        barGap: `${200 / (BAR_HEIGHT - 2)}%`,
        itemStyle: getSeriesStyle(series, index),
        data: metrics.map(
          (metric, group) =>
            metric && {
              value: metric.value,
              itemStyle: legend
                ? { opacity: metric.isFaint ? 0.35 : 1 }
                : getSeriesStyle(
                    groups.map((name) => ({ label: name })),
                    group,
                  ),
            },
        ),
        markLine: index === 0 && reference ? createReferenceLine(reference) : undefined,
      })),
      ...series.map(({ metrics }, index) =>
        createAnnotations(metrics, BAR_HEIGHT * (index - (series.length - 1) / 2), formatMetric),
      ),
    ],
  };
}

function getSeriesStyle(series, index) {
  const getMachineName = ({ label }) => label.split(" ")[0];
  const machine = getMachineName(series[index]);
  const shadeIndex = series.slice(0, index).filter((other) => getMachineName(other) === machine).length;
  const shades = MACHINE_SHADES[getPaletteIndex(machine)] ?? NEUTRAL_SHADES;
  return { color: shades[shadeIndex % shades.length], decal: HATCHING[shadeIndex % HATCHING.length] };
}

function createReferenceLine(value) {
  return {
    symbol: "none",
    silent: true,
    label: { show: false },
    lineStyle: { color: resolveColor("text"), width: 1.5 },
    data: [{ xAxis: value }],
  };
}

/** Returns a custom series that draws the error bar and the value label of each bar. */
function createAnnotations(metrics, offset, formatMetric) {
  const [foreground, background] = [resolveColor("text"), resolveColor("panel")];
  return {
    type: "custom",
    silent: true,
    z: 10,
    encode: { y: 0, x: [1, 2, 3] },
    data: metrics.flatMap((metric, group) =>
      metric ? [[group, metric.value, metric.low ?? metric.value, metric.high ?? metric.value]] : [],
    ),
    renderItem(_, api) {
      const [[left, center], [right]] = [2, 3].map((end) => api.coord([api.value(end), api.value(0)]));
      const y = center + offset;
      const createLine = (x1, y1, x2, y2) => ({
        type: "line",
        shape: { x1, y1, x2, y2 },
        style: { stroke: foreground, lineWidth: 1.5 },
      });
      const whisker =
        right > left
          ? [
              createLine(left, y, right, y),
              createLine(left, y - 4, left, y + 4),
              createLine(right, y - 4, right, y + 4),
            ]
          : [];
      const style = {
        text: formatMetric(metrics[api.value(0)]),
        x: right + 6,
        y,
        verticalAlign: "middle",
        fill: foreground,
        backgroundColor: background,
        fontSize: FONT_SIZE,
      };
      return { type: "group", children: [...whisker, { type: "text", style }] };
    },
  };
}

/** Formats `value` with three significant digits, or as an integer if it is at least 100. */
export function formatRounded(value) {
  return formatNumber(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}
