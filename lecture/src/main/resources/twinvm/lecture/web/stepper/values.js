// Formats trace values and the names of frame cells.
import { h } from "common/dom.js";
import { t } from "common/page.js";
import { findLatestChange } from "stepper/history-search.js";
import { formatVariableNames } from "stepper/machine-trace.js";
import { getCellVariables } from "stepper/variables.js";

const MAX_INLINE_TEXT = 18;

/** Escapes control and bidirectional formatting characters, which could otherwise change the page layout. */
export function escapeControlCharacters(text) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16).padStart(4, "0");
    return { "\n": "\\n", "\r": "\\r", "\t": "\\t" }[character] ?? `\\u${code}`;
  });
}

/** Whether `object` is a string or a boxed primitive, which is displayed by value and not by name. */
export function isValueType(object) {
  return /^(String|Integer|Long|Short|Byte|Double|Float|Boolean|Character)$/.test(object.type);
}

/** By machine trace, the objects of a value type whose text another object has too. */
const ambiguousObjectsByTrace = new WeakMap();

/** Returns the end of the name of `object`, such as "#2", if its text alone does not identify it. */
function findDistinguishingOrdinal(machineTrace, object) {
  if (!ambiguousObjectsByTrace.has(machineTrace)) {
    const objectsByText = Map.groupBy(
      machineTrace.heap.objects.filter(isValueType),
      ({ type, contents }) => `${type} ${contents.at(-1)?.summary}`,
    );
    ambiguousObjectsByTrace.set(
      machineTrace,
      new Set([...objectsByText.values()].filter((group) => group.length > 1).flat()),
    );
  }
  return ambiguousObjectsByTrace.get(machineTrace).has(object) && object.name.slice(object.name.lastIndexOf("#"));
}

export function formatValue(machineTrace, value, position) {
  if (value >= 0) {
    return escapeControlCharacters(machineTrace.valueTexts[value]);
  }
  const object = machineTrace.getObject(value);
  const summary = findLatestChange(object.contents, position)?.summary;
  if (!summary || !isValueType(object)) {
    return object.name;
  }
  const characters = [...escapeControlCharacters(summary)];
  return characters.length > MAX_INLINE_TEXT
    ? `${characters.slice(0, MAX_INLINE_TEXT).join("")}…`
    : characters.join("");
}

/** Creates the element for `value`. main.js handles clicks on references. */
export function createValueElement(machineTrace, value, position) {
  const text = formatValue(machineTrace, value, position);
  if (value >= 0) {
    return h("span.value", {}, text);
  }
  const object = machineTrace.getObject(value);
  return h(
    "a.value.reference",
    {
      "data-reference": -value,
      "data-trace": machineTrace.index,
      "data-ordinal": text !== object.name && findDistinguishingOrdinal(machineTrace, object),
      "data-box": text !== object.name && object.type !== "String" && object.type,
      title: object.name,
    },
    text,
  );
}

/** Creates the element for `cell` of `frame`. A variable displays the bits of an int in its declared type. */
export function createCellValueElement(machineTrace, frame, cell, position) {
  const value = frame.cells[cell];
  const text = machineTrace.valueTexts[machineTrace.rawValues[value]];
  const formatAsType = (descriptor) =>
    ({ Z: String(text !== "0"), C: `'${escapeControlCharacters(String.fromCharCode(text))}'` })[descriptor] ?? text;
  const texts = new Set(getCellVariables(frame, cell).map(({ descriptor }) => formatAsType(descriptor)));
  return texts.size > 0 && /^\d+$/.test(text)
    ? h("span.value", {}, [...texts].join(", "))
    : createValueElement(machineTrace, value, position);
}

/** Formats the number of `cell`, such as "v0". The last cells of a frame may be its accumulator. */
export function formatCellLocation(machineTrace, frame, cell) {
  const { localPrefix, accumulatorWidth } = machineTrace.machine;
  return cell >= frame.method.localCount - accumulatorWidth ? "acc" : `${localPrefix}${cell}`;
}

/** Formats the number of `cell` and the `names` of its source variables, such as "v0 (x)". */
export function formatCellName(machineTrace, frame, cell, names = formatVariableNames(frame, cell)) {
  if (cell >= frame.method.localCount) {
    return t(`frame.${machineTrace.machine.operandLabel}`);
  }
  const { localPrefix } = machineTrace.machine;
  const location = localPrefix ? formatCellLocation(machineTrace, frame, cell) : t("frame.local", { cell });
  return names ? t("frame.named", { location, names }) : location;
}
