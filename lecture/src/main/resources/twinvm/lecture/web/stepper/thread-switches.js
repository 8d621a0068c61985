// Thread switches: where they occur, and their descriptions.
import { t } from "common/page.js";
import { findLatestChange } from "stepper/history-search.js";

/** Whether the step after `step` belongs to another thread. */
export function precedesSwitch(machineTrace, step) {
  return (machineTrace.steps[step.position + 1] ?? step).thread !== step.thread;
}

/** Returns the name of the thread at `index`, with an ordinal if several threads have that name. */
export function formatThreadName({ threads }, index) {
  const { name } = threads[index];
  const namesakes = threads.filter((thread) => thread.name === name);
  return namesakes.length > 1 ? `${name} (${namesakes.indexOf(threads[index]) + 1})` : name;
}

/** Describes the switch that follows `step`, with the cause that the scheduler reported. */
export function describeSwitch(machineTrace, step) {
  const position = step.position + 1;
  const { stateChanges } = machineTrace.threads[step.thread];
  const cause = findLatestChange(stateChanges, position)?.cause ?? "UNRECORDED";
  return t("switch.description", {
    cause: t(`switch.${cause}`, { name: formatThreadName(machineTrace, step.thread) }),
    next: formatThreadName(machineTrace, machineTrace.steps[position].thread),
  });
}
