// The footer: the navigation buttons, the position slider, and the range that the trace covers.
import { createButtonGroup, createSvgElement, h, patchChildren, setChildren } from "common/dom.js";
import { formatNumber, t } from "common/page.js";
import { ACTIONS } from "stepper/actions.js";
import { SPEEDS } from "stepper/player.js";
import { BOTH_MACHINES, UNITS } from "stepper/session.js";

/** SVG paths, because fonts render the Unicode symbols in inconsistent sizes or as emoji. */
const ICONS = {
  first: "M2 2h2v12H2zM14 2v12L5 8z",
  back: "M15 6H8V2L1 8l7 6v-4h7z",
  forward: "M1 6h7V2l7 6-7 6v-4H1z",
  last: "M12 2h2v12h-2zM2 2v12l9-6z",
  play: "M3 2v12l11-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
};
const MAX_TICKS = 200;

export class Controls {
  buttons = h("div.bar");
  ticks = h("div.ticks");
  status = h("span.status");

  constructor(session, player, dispatch) {
    Object.assign(this, { session, player, dispatch });
    this.slider = h("input", {
      type: "range",
      min: 0,
      oninput: () => dispatch(() => session.seekTo(Number(this.slider.value))),
    });
    this.element = h(
      "footer",
      {},
      h("div.bar", {}, h("div.slider", {}, this.ticks, this.slider), this.status),
      this.buttons,
    );
  }

  render() {
    const { session, player, dispatch } = this;
    Object.assign(this.slider, {
      max: session.sequence.lastCursor,
      value: session.cursor,
      ariaLabel: t("controls.position"),
    });
    setChildren(
      this.status,
      createCoverageNote(session),
      h("b", {}, `${formatNumber(session.cursor)} / ${formatNumber(session.sequence.lastCursor)}`),
    );
    this.renderTicks();
    const [first, back, forward, last, ...jumps] = ACTIONS.map((action) => this.createButton(action));
    const playAction = player.playing ? "pause" : "play";
    const togglePlayback = () => dispatch(() => player.toggle(), { keepPlaying: true });
    const cycleSpeed = () => {
      const next = SPEEDS[(SPEEDS.indexOf(player.stepsPerSecond) + 1) % SPEEDS.length];
      dispatch(() => Object.assign(player, { stepsPerSecond: next }), { keepPlaying: true });
    };
    const units = UNITS.filter((unit) => unit !== "group" || session.lockStepSequence).map((unit) => [
      unit,
      t(`unit.${unit}`),
    ]);
    const targets = [
      [BOTH_MACHINES, t("controls.bothMachines")],
      ...session.machineTraces.map(({ id, machine }) => [id, t(`machine.${machine.name}.only`)]),
    ];
    patchChildren(
      this.buttons,
      h("div.button-group", {}, first, back, forward, last),
      h(
        "div.button-group",
        {},
        h(
          "button",
          { "data-action": "play", title: t(`action.${playAction}`), onclick: togglePlayback },
          createIcon(playAction),
        ),
        h(
          "button",
          { "data-action": "speed", title: t("controls.speed"), onclick: cycleSpeed },
          `${player.stepsPerSecond}/s`,
        ),
      ),
      h("div.button-group", {}, jumps.slice(0, 2)),
      h("span.muted", {}, t("controls.next")),
      h("div.button-group", {}, jumps.slice(2)),
      h("span.spacer"),
      createButtonGroup("unit", units, session.unit, (unit) => dispatch(() => Object.assign(session, { unit }))),
      session.lockStepSequence &&
        createButtonGroup("stepTarget", targets, session.stepTarget, (target) =>
          dispatch(() => session.setStepTarget(target)),
        ),
    );
  }

  createButton({ name, isEnabled, run }) {
    const { session } = this;
    const onclick = (event) => {
      const direction = event.shiftKey ? -1 : 1;
      this.dispatch(() => isEnabled(session, direction) && run(session, direction));
    };
    const label = ICONS[name] ? createIcon(name) : t(`action.${name}.short`);
    return h(
      "button",
      { "data-action": name, title: t(`action.${name}`), disabled: !isEnabled(session, 1), onclick },
      label,
    );
  }

  /** Renders a tick above the slider for each collection and exception. */
  renderTicks() {
    const { sequence, selectedTrace } = this.session;
    if (this.renderedTicks?.sequence !== sequence || this.renderedTicks.selectedTrace !== selectedTrace) {
      this.renderedTicks = { sequence, selectedTrace };
      const createTicks = (symbol, positions) =>
        [
          ...new Set(
            positions.map((position) =>
              Math.round((MAX_TICKS * sequence.findCursorAtPosition(selectedTrace, position)) / sequence.lastCursor),
            ),
          ),
        ].map((tickIndex) => h("span", { style: `left: ${(100 * tickIndex) / MAX_TICKS}%` }, symbol));
      const collections = selectedTrace.heap.collections
        .map((pause) => pause.position)
        .filter((position) => position <= selectedTrace.length);
      setChildren(
        this.ticks,
        createTicks("▾", collections),
        createTicks(
          "✕",
          selectedTrace.throwingSteps.map((step) => step.position + 1),
        ),
      );
    }
  }
}

function createIcon(name) {
  return createSvgElement(
    "svg",
    { viewBox: "0 0 16 16", class: { icon: true } },
    createSvgElement("path", { d: ICONS[name] }),
  );
}

/** Creates the note that states where the trace was truncated, or how the program terminated. */
function createCoverageNote(session) {
  const machineTrace = session.machineTraces[0];
  const method = session.trace.methodPatterns.join(", ");
  const notes = [
    method && t("window.method", { method }),
    machineTrace.skippedSteps > 0 && t("window.from", { count: machineTrace.skippedSteps }),
    session.trace.isUnsynchronized && t("window.unsynchronized"),
    machineTrace.truncated &&
      t(machineTrace.deadlocked ? "window.deadlock" : "window.truncated", { count: machineTrace.length }),
    !machineTrace.truncated &&
      session.cursor === session.sequence.lastCursor &&
      t("window.exit", { status: String(machineTrace.exitStatus) }),
  ];
  return h("span.coverage", { class: { truncated: machineTrace.truncated } }, notes.filter(Boolean).join(" · "));
}
