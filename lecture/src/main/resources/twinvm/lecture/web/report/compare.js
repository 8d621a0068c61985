// The report of twinvm compare.
import { createButtonGroup, h } from "common/dom.js";
import { data, formatNumber, getPaletteIndex, t } from "common/page.js";
import { createBarChart, formatRounded } from "report/bars.js";
import { createAgeHistogram, createHeapTimeline } from "report/collections.js";
import { createAlignedListing } from "report/listing.js";
import { createChartSection, createParagraph, createSection, getReportText, renderReport } from "report/report.js";
import { createWaterfallChart } from "report/waterfall.js";

const { runs } = data;
const bytecodeRun = runs.find((run) => run.executesSourceBytecode);
const runsWithListings = runs.filter((run) => Object.keys(run.listings).length > 0);
const selection = {
  scope: "app",
  method: data.hotMethods[0],
  listingRun: runsWithListings.at(-1)?.label,
  heap: runs[0].label,
  minor: undefined,
};
let render;

function createSelector(name, options) {
  const onSelect = (value) => {
    selection[name] = value;
    render();
  };
  return options.length > 1 && createButtonGroup(name, options, selection[name], onSelect);
}

function createRunSelector(name, candidates) {
  return createSelector(
    name,
    candidates.map(({ label }) => [label, label]),
  );
}

function createScopeSelector() {
  return createSelector(
    "scope",
    ["app", "total"].map((scope) => [scope, t(`report.scope.${scope}`)]),
  );
}

/** `subjects` name what the chart covers, beyond the command line. */
function createHeading(key, subjects, controls, values) {
  const scope = [[...data.flags, data.program, ...data.arguments].join(" "), ...subjects].join(" · ");
  return { title: t(key), note: t(`${key}.note`, values), scope, controls };
}

function createScopedHeading(key) {
  return createHeading(key, [t(`report.scope.${selection.scope}`)], createScopeSelector());
}

function createSummary() {
  const baseline = runs[0][selection.scope];
  const createMetricRow = (run, metric) => {
    const value = run[selection.scope][metric];
    const percent = Math.round(100 * (value / baseline[metric] - 1));
    const change =
      run !== runs[0] && baseline[metric] > 0 && h("b", {}, `${percent < 0 ? "−" : "+"}${Math.abs(percent)}%`);
    return h(
      "div.bar",
      {},
      h("span.metric", {}, formatNumber(value)),
      h("span.muted", {}, t(`report.${metric}`)),
      h("span.spacer"),
      change,
    );
  };
  const createCard = (run) =>
    h(
      `div.panel.card.palette-${getPaletteIndex(run.machineName)}`,
      {},
      h("h2", {}, run.label),
      ["instructions", "dispatches", "codeBytes"].map((metric) => createMetricRow(run, metric)),
    );
  const { paragraphs } = getReportText();
  return [
    h("div.verdict", {}, createParagraph(paragraphs.at(-1))),
    h("div", {}, paragraphs.slice(0, -1).map(createParagraph)),
    h("div.bar", {}, h("span.spacer"), createScopeSelector()),
    h("div.cards", {}, runs.map(createCard)),
  ];
}

function createMixSection() {
  const { categories } = data;
  const series = runs.map((run) => ({
    label: run.label,
    metrics: categories.map((category) => ({ value: run[selection.scope].categories[category] })),
  }));
  return createChartSection(
    "mix",
    createScopedHeading("report.mix"),
    createBarChart(
      categories.map((category) => t(`category.${category}`)),
      series,
    ),
  );
}

function createWaterfallSection(name, key, metric) {
  const getCount = (step) => step.app[metric] + (selection.scope === "total" ? step.library[metric] : 0);
  return (
    data.waterfall.length > 0 &&
    createChartSection(name, createScopedHeading(key), createWaterfallChart(data.waterfall, getCount))
  );
}

/** Strips the package and the descriptor from `name`, unless another hot method would get the same short name. */
function formatShortName(name) {
  const shortenName = (full) => /[^.]*\.[^.]*(?=\()/.exec(full)[0];
  return data.hotMethods.some((other) => other !== name && shortenName(other) === shortenName(name))
    ? name
    : shortenName(name);
}

function createMethodsSection() {
  if (data.hotMethods.length === 0) {
    return null;
  }
  const getMetrics = (run) => data.hotMethods.map((name) => ({ value: run.methods[name]?.counts.instructions ?? 0 }));
  const chart = createBarChart(
    data.hotMethods.map(formatShortName),
    runs.map((run) => ({ label: run.label, metrics: getMetrics(run) })),
  );
  const run = runsWithListings.find(({ label }) => label === selection.listingRun);
  const listing = run?.listings[selection.method];
  return createChartSection(
    "methods",
    createHeading("report.methods", [t("report.scope.app")]),
    chart,
    h(
      "div.bar",
      {},
      createSelector(
        "method",
        data.hotMethods.map((name) => [name, formatShortName(name)]),
      ),
      h("span.spacer"),
      createRunSelector("listingRun", runsWithListings),
    ),
    listing && [
      h("p.muted", {}, t("report.listing.note", { encoding: listing.code.encoding })),
      h(
        "div.scrolling",
        { tabindex: 0 },
        createAlignedListing(listing, bytecodeRun?.methods[selection.method], run.methods[selection.method]),
      ),
    ],
  );
}

function createTimeSection() {
  if (!runs[0].time) {
    return createSection("time", t("report.time"), h("p.muted", {}, t("report.time.none")));
  }
  const metrics = runs.map(({ time }) => {
    const [value, low, high] = [time.median, time.low, time.high].map((nanos) => nanos / 1e6);
    return {
      value,
      low,
      high,
      text: time.isWithinNoise ? t("report.time.withinNoise", { value: formatRounded(value) }) : undefined,
    };
  });
  return createChartSection(
    "time",
    createHeading("report.time", [t("report.scope.total")]),
    createBarChart(
      runs.map(({ label }) => label),
      [{ label: "", metrics }],
      { format: formatRounded, legend: false },
    ),
  );
}

function createHeapBytesSection() {
  const metricNames = ["allocatedBytes", "promotedBytes", "liveBytes"];
  const chart = createBarChart(
    metricNames.map((metric) => t(`report.heap.${metric}`)),
    runs.map((run) => ({ label: run.label, metrics: metricNames.map((metric) => ({ value: run.heap[metric] })) })),
  );
  return createChartSection("heap-bytes", createHeading("report.heap", [t("report.scope.total")]), chart);
}

function createHeapSections() {
  const collected = runs.filter((run) => run.heap.collections.length > 0);
  const run = collected.find(({ label }) => label === selection.heap) ?? collected[0];
  if (!run) {
    return createSection("gc", t("report.gc"), h("p.muted", {}, t("report.gc.none")));
  }
  const { collections, minorCollections, fullCollections } = run.heap;
  const truncationNote =
    collections.length < minorCollections + fullCollections &&
    h("p.muted", {}, t("report.gc.truncated", { count: collections.length }));
  return [
    createHeapBytesSection(),
    createChartSection(
      "gc",
      createHeading("report.gc", [run.label], createRunSelector("heap", collected)),
      createHeapTimeline(collections),
      truncationNote,
    ),
    createAgesSection(run.label, collections),
  ];
}

function createAgesSection(runLabel, collections) {
  const minorCollections = collections.filter((collection) => collection.minor);
  if (minorCollections.length === 0) {
    return null;
  }
  const index = Math.min(selection.minor ?? minorCollections.length, minorCollections.length - 1);
  const onchange = ({ target }) => {
    selection.minor = Number(target.value);
    render();
  };
  const slider = h(
    "label.bar",
    {},
    t("report.ages.choose", { ordinal: index + 1, total: minorCollections.length }),
    h("input", { type: "range", max: minorCollections.length - 1, value: index, onchange }),
  );
  const values = {
    ordinal: index + 1,
    total: minorCollections.length,
    number: String(collections.indexOf(minorCollections[index])),
    threshold: minorCollections[index].tenuringThreshold,
  };
  return createChartSection(
    "ages",
    createHeading("report.ages", [runLabel], slider, values),
    createAgeHistogram(minorCollections[index]),
  );
}

renderReport(
  () => t("report.compare", data),
  (redraw) => {
    render = redraw;
    return [
      createSummary(),
      createMixSection(),
      createWaterfallSection("waterfall", "report.waterfall", "instructions"),
      createWaterfallSection("code-size", "report.waterfall.code", "codeBytes"),
      createMethodsSection(),
      createTimeSection(),
      createHeapSections(),
    ];
  },
);
