// Shared by both reports: the page layout, and chart sections with SVG export.
import { createSvgElement, h, setChildren } from "common/dom.js";
import { applyUrlAppearance, createAppearanceButtons, data, getAppearance, t } from "common/page.js";
import { FONT_SIZE, LINE_HEIGHT, wrapText } from "report/text-layout.js";

const { echarts } = globalThis;

/** Also the width of every exported chart, whatever the window's. */
const MAX_CHART_WIDTH = 1000;

/** The padding and borders of a section. */
const SECTION_INSET = 26;
const CAPTION_MARGIN = 12;
const TITLE_FONT_SIZE = 20;

let charts = [];
let chartWidth;

const computeChartWidth = () => Math.min(MAX_CHART_WIDTH, document.body.clientWidth - SECTION_INSET);

/** Returns the terminal's report in the current language. */
export function getReportText() {
  return data.texts[getAppearance().lang];
}

export function createParagraph({ sentence, lines, isWarning }) {
  return [
    h("p", { class: { warning: isWarning } }, sentence),
    lines.length > 0 && h("pre", { tabindex: 0 }, lines.join("\n")),
  ];
}

/** Renders the page. `createSections` receives a callback that renders it again. */
export function renderReport(getTitle, createSections) {
  const fullReport = h("details.panel");
  const changeAppearance = () => {
    history.replaceState(null, "", `#${new URLSearchParams(getAppearance())}`);
    render();
  };
  const render = () => {
    const top = scrollY;
    const restoreFocus = saveFocus();
    for (const chart of charts) {
      chart.dispose();
    }
    charts = [];
    chartWidth = computeChartWidth();
    setChildren(
      fullReport,
      h("summary", {}, t("report.fullText")),
      h("pre", { tabindex: 0 }, getReportText().fullText),
    );
    setChildren(
      document.body,
      h("header.bar", {}, h("h1", {}, getTitle()), h("span.spacer"), createAppearanceButtons(changeAppearance)),
      createSections(render),
      fullReport,
    );
    restoreFocus();
    scrollTo({ top });
  };
  addEventListener("resize", () => chartWidth !== computeChartWidth() && render());
  applyUrlAppearance();
  render();
}

/** Returns a function that focuses the successor of the focused control: the one at its index in its section. */
function saveFocus() {
  const sectionId = document.activeElement.closest("section")?.id;
  const listControls = () => [
    ...(document.getElementById(sectionId) ?? document.body).querySelectorAll("button, input, summary"),
  ];
  const index = listControls().indexOf(document.activeElement);
  return () => listControls()[index]?.focus({ preventScroll: true });
}

export function createSection(name, title, ...content) {
  return h("section.panel", { id: name }, h("div.bar", {}, h("h2", {}, title)), content);
}

/**
 * Creates a section with a chart. `defineChart` takes a width, and returns an ECharts option plus `height`. `controls`
 * appear beside the title. `note` states the unit, and `scope` what was measured; an exported chart includes both.
 */
export function createChartSection(name, { title, note, scope, controls }, defineChart, ...trailingContent) {
  const chart = drawChart(defineChart, chartWidth);
  charts.push(chart);
  const saveButton = h(
    "button",
    { "data-action": "save", onclick: () => saveSvg(name, title, [note, scope], defineChart) },
    t("report.save"),
  );
  const element = createSection(name, title, h("p.muted", {}, note), chart.getDom(), trailingContent);
  element.firstChild.append(...[h("span.spacer"), controls, saveButton].flat().filter(Boolean));
  return element;
}

function drawChart(defineChart, width) {
  const { height, ...option } = defineChart(width);
  const chart = echarts.init(h("div.chart"), createChartTheme(), { renderer: "svg", width, height });
  chart.setOption({ animation: false, backgroundColor: resolveColor("panel"), ...option });
  return chart;
}

/** Downloads the chart below its title, its `captions` and the report's warnings. */
function saveSvg(name, title, captions, defineChart) {
  const width = MAX_CHART_WIDTH;
  let y = CAPTION_MARGIN;
  const createLines = (text, color, fontSize = FONT_SIZE) =>
    wrapText(text, width - 2 * CAPTION_MARGIN, fontSize).map((line) => {
      y += (LINE_HEIGHT * fontSize) / FONT_SIZE;
      return createSvgElement("text", { x: CAPTION_MARGIN, y, fill: resolveColor(color), "font-size": fontSize }, line);
    });
  // A sentence that introduces quoted lines is incomplete without them.
  const warnings = getReportText().paragraphs.filter(({ isWarning, lines }) => isWarning && lines.length === 0);
  const heading = [
    createLines(title, "text", TITLE_FONT_SIZE),
    captions.map((caption) => createLines(caption, "muted")),
    warnings.map(({ sentence }) => createLines(sentence, "danger")),
  ];
  const chart = drawChart(defineChart, width);
  const height = Math.ceil(y + CAPTION_MARGIN + chart.getHeight());
  const svg = createSvgElement(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "sans-serif" },
    createSvgElement("title", {}, title),
    createSvgElement("rect", { width, height, fill: resolveColor("panel") }),
    heading,
    createSvgElement("g", { transform: `translate(0 ${y + CAPTION_MARGIN})` }, [
      ...chart.getDom().querySelector("svg").cloneNode(true).children,
    ]),
  );
  chart.dispose();
  const href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  h("a", { href, download: `${name}.svg` }).click();
}

/** Resolves the CSS variable `name` to an RGB value, which stays valid in an exported SVG file. */
export function resolveColor(name) {
  const probe = document.body.appendChild(h("span", { style: `color: var(--${name})` }));
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function createChartTheme() {
  const text = { color: resolveColor("text"), fontSize: FONT_SIZE };
  const axis = {
    axisLabel: text,
    nameTextStyle: text,
    axisLine: { lineStyle: { color: resolveColor("muted") } },
    splitLine: { lineStyle: { color: resolveColor("line") } },
  };
  return {
    textStyle: { ...text, fontFamily: "sans-serif" },
    legend: { textStyle: text, itemGap: 16 },
    categoryAxis: axis,
    valueAxis: axis,
    logAxis: axis,
  };
}
