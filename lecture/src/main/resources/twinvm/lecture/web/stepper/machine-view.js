// The elements that every view shows for a machine: its panel, its heading with the dispatch counter, and the
// description of its latest step.
import { h } from "common/dom.js";
import { formatNumber, t } from "common/page.js";
import { getInstruction } from "stepper/machine-trace.js";
import { describeIdleMachine, describeStep } from "stepper/step-description.js";
import { describeSwitch, precedesSwitch } from "stepper/thread-switches.js";
import { escapeControlCharacters } from "stepper/values.js";

export function createMachinePanel(machineTrace, ...children) {
  return h(`section.panel.machine.${machineTrace.paletteClass}`, { "data-machine": machineTrace.id }, children);
}

export function createMachineHeading(session, machineTrace) {
  const latestSteps = session.getLatestSteps(machineTrace);
  const position = session.positions[machineTrace.index];
  const added = machineTrace.dispatchCounts[position] - machineTrace.dispatchCounts[position - latestSteps.length];
  return h(
    "header.bar.machine-heading",
    {},
    h("h2", {}, t(`machine.${machineTrace.machine.name}`)),
    h("span.muted", {}, t(`machine.${machineTrace.machine.name}.code`, { level: machineTrace.codeLevel })),
    h("span.spacer"),
    added > 0 && h("span.added", {}, `+${formatNumber(added)}`),
    h("b.counter", {}, formatNumber(machineTrace.dispatchCounts[position])),
    h("span.muted", {}, t("machine.dispatches")),
  );
}

export function createStepDescription(session, machineTrace) {
  const step = session.getLatestSteps(machineTrace).at(-1);
  if (!step) {
    return h(
      "p.description.muted",
      {},
      session.cursor === 0 ? t("machine.ready") : describeIdleMachine(session, machineTrace),
    );
  }
  return h(
    "p.description",
    {},
    precedesSwitch(machineTrace, step) && h("b.thread-switch", {}, describeSwitch(machineTrace, step)),
    h("code.executed", {}, escapeControlCharacters(getInstruction(step.frame).text)),
    " ",
    describeStep(machineTrace, step),
  );
}
