// The stepper of a lesson: it also shows the metrics that the explanation quotes, and takes keys from the lesson's page.
import "stepper/main.js";
import { h, setChildren } from "common/dom.js";
import { data, getPaletteIndex, t } from "common/page.js";

const panel = h("details.panel.quoted-metrics");

function renderMetrics() {
  const formatLabel = ({ messageKey, subject }) => t(messageKey, { subject });
  const createValue = ({ machineName, value }) =>
    h(`span.palette-${getPaletteIndex(machineName)}`, {}, ` ${t(`machine.${machineName}`)} `, h("b", {}, value));
  const createItem = ([label, metrics]) => h("li", {}, label, metrics.map(createValue));
  setChildren(
    panel,
    h("summary", {}, t("lesson.metrics")),
    h("ul", {}, [...Map.groupBy(data.extensionData, formatLabel)].map(createItem)),
  );
}

renderMetrics();
document.body.append(panel);
new MutationObserver(([{ oldValue }]) => oldValue !== document.documentElement.lang && renderMetrics()).observe(
  document.documentElement,
  { attributeFilter: ["lang"], attributeOldValue: true },
);

// The views are laid out for the space that the panel leaves.
panel.addEventListener("toggle", () => dispatchEvent(new Event("resize")));

// Space and Enter toggle the panel, and must not reach the stepper's shortcuts.
panel.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && event.stopPropagation());

addEventListener("message", ({ source, data: { key, shiftKey } }) => {
  if (source === parent && key) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
  }
});
