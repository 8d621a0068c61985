// The occupancy gauges of the heap spaces and of the data areas outside the heap.
import { h } from "common/dom.js";
import { formatBytes, t } from "common/page.js";

const WORD_BYTES = 4;
const COLUMN_COUNT = 256;

/** Creates a fill-level bar for a contiguous space, or an address map for a free-list space. */
export function createSpaceGauge(heap, usage) {
  return heap.getSpace(usage).policy === "FREE_LIST"
    ? createAddressMap(heap, usage)
    : createFillGauge(usage.used, usage.capacity);
}

/** Creates the gauges of the method area and of direct memory. */
export function createAreaGauges(heap) {
  const createArea = ({ id, used, limit }) =>
    h(
      "div.area",
      { "data-area": id },
      h(
        "div.bar",
        {},
        h("h3", {}, t(`area.${id}`)),
        h("span.spacer"),
        h("span.used", {}, `${formatBytes(used)} / ${limit < 0 ? t("area.unlimited") : formatBytes(limit)}`),
      ),
      limit >= 0 && createFillGauge(used, limit),
    );
  return h("div.areas", {}, heap.areas.map(createArea));
}

function createFillGauge(used, capacity) {
  return h("div.gauge", {}, h("div", { style: `width: ${Math.min(100, (100 * used) / Math.max(1, capacity))}%` }));
}

/** Each column stands for a range of addresses, and its height is the fraction of them that is in use. */
function createAddressMap(heap, usage) {
  const extents = heap.extents;
  const wordCount = extents.reduce(
    (words, { end }) => Math.max(words, end - usage.address),
    usage.capacity / WORD_BYTES,
  );
  const toColumn = (address) => ((address - usage.address) * COLUMN_COUNT) / wordCount;
  const createColumns = (selector, layerExtents) => {
    const heights = new Array(COLUMN_COUNT).fill(0);
    for (const { start, end, usedWords } of layerExtents) {
      const [left, right] = [toColumn(start), toColumn(end)];
      for (let column = Math.floor(left); column < Math.min(right, COLUMN_COUNT); column++) {
        heights[column] += ((Math.min(right, column + 1) - Math.max(left, column)) * usedWords) / (end - start);
      }
    }
    return heights.map(
      (height, column) =>
        height > 0 && h(selector, { style: `${formatSpan(column, column + 1)}; height: ${100 * height}%` }),
    );
  };
  const blocks = heap.objects
    .filter((object) => heap.getLocation(object).space === usage.space)
    .map((object) => {
      const [start, usedWords] = [heap.getLocation(object).address, object.sizeBytes / WORD_BYTES];
      return { object, start, end: start + usedWords, usedWords };
    });
  const createOutline = ({ object, start, end }) =>
    h("div.outline", { title: object.name, style: formatSpan(toColumn(start), toColumn(end)) });
  return h(
    "div.gauge.address-map",
    {},
    createColumns("div.occupied", extents),
    createColumns(
      "div.garbage",
      blocks.filter(({ object }) => heap.isGarbage(object)),
    ),
    blocks.filter(({ start, end }) => toColumn(end) - toColumn(start) >= 2).map(createOutline),
  );
}

function formatSpan(leftColumn, rightColumn) {
  return `left: ${(100 * leftColumn) / COLUMN_COUNT}%; width: ${(100 * (rightColumn - leftColumn)) / COLUMN_COUNT}%`;
}
