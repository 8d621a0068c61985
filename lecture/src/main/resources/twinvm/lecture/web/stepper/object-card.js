// Renders an object as a card of the heap view, and its contents for both the card and the inspector.
import { h } from "common/dom.js";
import { formatBytes, t } from "common/page.js";
import { getValueLabel } from "stepper/heap-state.js";
import { findLatestChange } from "stepper/history-search.js";
import { createValueElement, escapeControlCharacters, formatValue } from "stepper/values.js";

const PRIMITIVE_ARRAY = /^[a-z]+\[]$/;
const MIN_INLINE_ELEMENTS = 24;
const INLINE_ELEMENTS_PER_FIELD = 4;

/** With a limit of at least this many fields, a card has space for the indexes of a primitive array. */
const MIN_FIELDS_FOR_INDEXES = 8;
const MAX_REFERRER_LABELS = 2;

export function createObjectCard(session, heap, object, maxFields, { arrowEdges, referrerLabels, hasOmittedTarget }) {
  const location = heap.getLocation(object);
  const [garbage, marked] = [heap.isGarbage(object), heap.isMarked(object)];
  const formatTargets = (selected) => selected.map(({ target }) => target.id).join(" ");
  const { length } = heap.getContents(object);
  return h(
    "div.object",
    {
      class: {
        garbage,
        marked,
        selected: object.id === session.selectedObjectId,
        changed: object.visiblePosition === heap.position && !heap.phase,
      },
      role: "button",
      tabindex: 0,
      "data-reference": object.id,
      "data-trace": heap.machineTrace.index,
    },
    h(
      "div.bar.title",
      { "data-to": formatTargets(arrowEdges), "data-weak": formatTargets(arrowEdges.filter(({ isWeak }) => isWeak)) },
      h("code", {}, garbage && "✗ ", marked && "✓ ", object.name),
      !object.contentKind.endsWith("FIELDS") &&
        h(
          "span.length",
          { title: t(object.type.endsWith("]") ? "object.length" : "object.size", { length }) },
          `(${length})`,
        ),
      heap.getSpace(location).policy === "SEMISPACE" && h("span.tag.age", {}, t("object.age", { age: location.age })),
    ),
    PRIMITIVE_ARRAY.test(object.type)
      ? createPrimitiveArraySummary(heap, object, maxFields)
      : createContents(heap, object, maxFields),
    referrerLabels
      .slice(0, MAX_REFERRER_LABELS)
      .map((label) =>
        h("div.referrer", { title: t("heap.referrers", { referrers: referrerLabels.join(", ") }) }, `← ${label}`),
      ),
    hasOmittedTarget && createOmittedTargetMarker(),
  );
}

export function createOmittedTargetMarker() {
  return h("span.omitted-target", { title: t("heap.omittedTarget") }, "⋯");
}

/** Shows the elements of a short array, and otherwise its size in bytes. */
function createPrimitiveArraySummary(heap, array, maxFields) {
  const { length, values } = heap.getContents(array);
  if (length > Math.min(values.length, Math.max(MIN_INLINE_ELEMENTS, INLINE_ELEMENTS_PER_FIELD * maxFields))) {
    return h("div.summary", {}, formatBytes(array.sizeBytes));
  }
  const createElement = (value, index) =>
    h(
      "span",
      { class: { written: isWritten(heap, array, index) }, "data-index": maxFields >= MIN_FIELDS_FOR_INDEXES && index },
      formatValue(heap.machineTrace, value),
    );
  return h("div.elements", {}, values.map(createElement));
}

/** Whether the last step has changed the value at `index` in the contents of `object`. */
function isWritten(heap, object, index) {
  const previousValues = findLatestChange(object.contents, heap.position - 1)?.values;
  return previousValues && previousValues[index] !== heap.getContents(object).values[index] && !heap.phase;
}

/** Creates the summary of `object` and at most `maxRows` rows of fields, elements or entries. */
export function createContents(heap, object, maxRows) {
  const { summary, length, values } = heap.getContents(object);
  const createValue = (index) => createValueElement(heap.machineTrace, values[index], heap.position);
  const stride = object.contentKind === "ENTRIES" ? 2 : 1;
  const total = Math.max(length, values.length / stride);
  const count = Math.min(total > maxRows ? maxRows - 1 : maxRows, values.length / stride);
  const rows = Array.from({ length: count }, (_, row) => {
    const index = row * stride + stride - 1;
    const written = isWritten(heap, object, index);
    const label = object.contentKind === "ENTRIES" ? [createValue(index - 1), " →"] : getValueLabel(object, index);
    return h("div.field", { class: { written } }, h("span.muted", {}, label), createValue(index));
  });
  const omittedCount = total - count;
  return [
    summary && h("div.summary", {}, escapeControlCharacters(summary)),
    rows,
    omittedCount > 0 && h("div.field.muted", {}, t("page.more", { count: omittedCount })),
  ].filter(Boolean);
}
