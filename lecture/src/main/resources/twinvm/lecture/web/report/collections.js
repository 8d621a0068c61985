// Charts of heap usage over a run's collections, and of the survivor ages after one collection.
import { formatBytes, t } from "common/page.js";
import { measureLegend } from "report/bars.js";
import { resolveColor } from "report/report.js";
import { FONT_SIZE } from "report/text-layout.js";

const MAX_AGE = 15;

/** Returns an axis whose tick interval is a power of two. */
function createByteAxis(maxBytes) {
  const interval = 2 ** Math.ceil(Math.log2(Math.max(8, maxBytes) / 8));
  return {
    type: "value",
    interval,
    max: interval * Math.ceil(maxBytes / interval),
    axisLabel: { formatter: formatBytes, hideOverlap: true },
  };
}

export function createHeapTimeline(collections) {
  const createLineSeries = (name, colorName, type, data, overrides) => ({
    type: "line",
    name: t(`report.gc.${name}`),
    data,
    symbol: "none",
    color: resolveColor(colorName),
    lineStyle: { type },
    ...overrides,
  });
  const getPoints = (metric) => collections.map((gc) => [gc.allocated, gc[metric]]);
  const sawtooth = collections.flatMap((gc) => [gc.usedBefore, gc.usedAfter].map((used) => [gc.allocated, used]));
  const generational = collections.some((gc) => gc.minor || gc.oldAfter > 0);
  const fullCollections = collections.filter((gc) => !gc.minor).map((gc) => [gc.allocated, gc.usedAfter]);
  const [peak, capacity] = ["usedBefore", "capacity"].map((metric) => Math.max(...collections.map((gc) => gc[metric])));
  // A capacity far above the peak usage would compress the other series.
  const showsCapacity = capacity < 3 * peak;
  const legendLabels = ["used", "old", "capacity", "full"].map((name) => t(`report.gc.${name}`));
  return (width) => ({
    height: 380,
    grid: { top: measureLegend(legendLabels, width) + 12, bottom: 36, left: 12, right: 44, containLabel: true },
    legend: {},
    xAxis: {
      ...createByteAxis(collections.at(-1).allocated),
      name: t("report.gc.allocated"),
      nameLocation: "middle",
      nameGap: 32,
    },
    yAxis: createByteAxis(showsCapacity ? Math.max(peak, capacity) : peak),
    series: [
      createLineSeries("used", "palette-0", "solid", [[0, 0], ...sawtooth], { areaStyle: { opacity: 0.15 } }),
      generational &&
        createLineSeries("old", "palette-1", "dashed", [[0, 0], ...getPoints("oldAfter")], { step: "end" }),
      showsCapacity &&
        createLineSeries("capacity", "muted", "dotted", getPoints("capacity"), {
          step: "end",
          showSymbol: collections.length === 1,
          symbol: "rect",
        }),
      generational && {
        type: "scatter",
        name: t("report.gc.full"),
        symbol: "diamond",
        symbolSize: 14,
        color: resolveColor("danger"),
        data: fullCollections,
      },
    ].filter(Boolean),
  });
}

export function createAgeHistogram(collection) {
  const ages = Array.from({ length: MAX_AGE }, (_, index) => index + 1);
  const sizes = ages.map((age) => collection.survivorsByAge[age] ?? 0);
  const label = {
    show: true,
    position: "top",
    color: resolveColor("text"),
    formatter: ({ value }) => (value > 0 ? formatBytes(value) : ""),
  };
  const isEmpty = sizes.every((size) => size === 0);
  const emptyText = { text: t("report.ages.empty"), fill: resolveColor("text"), fontSize: FONT_SIZE };
  return () => ({
    height: 280,
    graphic: isEmpty ? [{ type: "text", left: "center", top: "35%", style: emptyText }] : [],
    grid: { top: 28, bottom: 36, left: 12, right: 44, containLabel: true },
    xAxis: { type: "category", data: ages, name: t("report.ages.age"), nameLocation: "middle", nameGap: 32 },
    yAxis: { ...createByteAxis(Math.max(8, ...sizes)), show: !isEmpty },
    series: [{ type: "bar", color: resolveColor("palette-0"), data: sizes, label }],
  });
}
