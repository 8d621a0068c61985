// The method area view: the loaded classes, their static fields and their constant pools.
import { h } from "common/dom.js";
import { t } from "common/page.js";
import { findLatestChange } from "stepper/history-search.js";
import { getInstruction, NONE } from "stepper/machine-trace.js";
import { createValueElement, escapeControlCharacters } from "stepper/values.js";

const STATES = ["LINKED", "INITIALIZING", "INITIALIZED"];
/** These constant pool entries hold their value, and need no resolution. */
const NUMERIC_KINDS = ["Integer", "Float", "Long", "Double"];
const MAX_CLASSES = 40;
const MAX_LIBRARY_NAMES = 60;

export function createClassesView(session) {
  const { selectedTrace: machineTrace, position } = session;
  const defined = machineTrace.classes.filter((type) => type.stateChanges[0].position <= position);
  const loaded = defined.filter((type) => type.unloadedPosition === NONE || position < type.unloadedPosition);
  const applicationClasses = loaded.filter((type) => type.application);
  const libraryClasses = loaded.filter((type) => !type.application);
  const latestStep = session.getLatestSteps(machineTrace).at(-1);
  const currentClassName = (latestStep?.frame ?? machineTrace.getDisplayedFrame(position)).method.owner;
  const visible = applicationClasses.filter(
    (type, index) => index >= applicationClasses.length - MAX_CLASSES || type.name === currentClassName,
  );
  return h(
    "div.classes",
    { "data-scroll": "classes" },
    visible.map((type) =>
      createClassCard(
        session,
        type,
        type.name === currentClassName && latestStep && getInstruction(latestStep.frame).symbol,
      ),
    ),
    h(
      "p.muted.library-classes",
      {},
      visible.length < applicationClasses.length && [
        t("page.more", { count: applicationClasses.length - visible.length }),
        " ",
      ],
      loaded.length < defined.length && [t("classes.unloaded", { count: defined.length - loaded.length }), " "],
      libraryClasses.length > 0 && t("classes.library", { count: libraryClasses.length }),
      session.showLibrary &&
        h(
          "code",
          {},
          ` ${libraryClasses
            .slice(-MAX_LIBRARY_NAMES)
            .map((type) => type.name)
            .join(", ")}`,
        ),
    ),
  );
}

function createClassCard(session, type, usedSymbol) {
  const { selectedTrace: machineTrace, position } = session;
  const change = findLatestChange(type.stateChanges, position);
  const states = change.state === "FAILED" ? STATES.with(-1, "FAILED") : STATES;
  return h(
    "div.class",
    { "data-class": type.name, class: { changed: position > 0 && change.position === position } },
    h(
      "div.bar",
      {},
      h("h3", {}, type.name),
      type.superclass !== "java.lang.Object" && h("span.muted", {}, `extends ${type.superclass}`),
      h("span.spacer"),
      h(
        "span.states",
        {},
        states.map((state) => h("span", { class: { tag: state === change.state } }, t(`classes.${state}`))),
      ),
    ),
    type.staticNames.length > 0 && createStatics(machineTrace, type, position),
    type.constants.length > 0 &&
      h(
        "table.pool",
        {},
        type.constants.map((constant) => createPoolRow(constant, position, constant.symbol === usedSymbol)),
      ),
  );
}

function createStatics(machineTrace, type, position) {
  const current = findLatestChange(type.statics, position);
  const previous = findLatestChange(type.statics, position - 1);
  const cells = type.staticNames.map((name, index) => {
    const written = previous && previous.values[index] !== current.values[index];
    return h(
      "span.cell",
      { class: { written }, "data-mark": written && t("frame.written") },
      h("span.name", {}, name),
      createValueElement(machineTrace, current?.values[index] ?? 0, position),
    );
  });
  return h("div.cells", {}, h("span.label", {}, t("classes.statics")), h("div", {}, cells));
}

function createPoolRow(constant, position, used) {
  const resolved = constant.resolvedPosition !== NONE && constant.resolvedPosition <= position;
  const [, kind, name] = /^(\w+) (.*)$/s.exec(constant.symbol);
  const shortName = kind === "String" ? `"${name}"` : name.replace(/^(\w+\/)+/, "").replace(/L([a-z]\w*\/)+/g, "L");
  return h(
    "tr",
    { class: { resolved, used } },
    h("td.muted", {}, constant.poolIndex > 0 && `#${constant.poolIndex}`),
    h("td.muted", {}, kind),
    h("td.symbol", { title: escapeControlCharacters(name) }, escapeControlCharacters(shortName)),
    h(
      "td.status",
      {},
      !NUMERIC_KINDS.includes(kind) && (resolved ? `● ${formatTarget(constant)}` : `○ ${t("classes.symbolic")}`),
    ),
  );
}

function formatTarget({ target }) {
  return target.startsWith("+") ? t("classes.offset", { bytes: target.slice(1) }) : target || t("classes.resolved");
}
