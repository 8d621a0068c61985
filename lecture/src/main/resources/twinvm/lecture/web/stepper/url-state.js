// Stores the session in the URL fragment. The parameter names are a stable format: lesson.json files contain them.
import { applyUrlAppearance, getAppearance, getUrlParameters } from "common/page.js";
import { PHASES, UNITS, VIEWS } from "stepper/session.js";
import { SingleMachineSequence } from "stepper/step-sequence.js";

export function formatUrlState(session) {
  const parameters = {
    step: session.positions.join("-"),
    view: session.view,
    by: session.unit,
    drive: session.stepTarget,
    vm: session.selectedTrace.id,
    gc: session.collectionPlayback && `${session.collectionPlayback.collection}-${session.collectionPlayback.phase}`,
    object: session.selectedObjectId,
    library: session.showLibrary,
    breaks: [...session.breakpoints].join("-"),
    ...getAppearance(),
  };
  return `#${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;
}

/**
 * Restores the session from the URL. Invalid parameters are ignored, because the URL may be edited or belong to another
 * trace.
 */
export function applyUrlState(session) {
  applyUrlAppearance();
  const parameters = getUrlParameters();
  const getList = (name) => parameters.get(name)?.split("-") ?? [];
  const getChoice = (name, allowed) => allowed.find((value) => value === parameters.get(name)) ?? allowed[0];
  const getTrace = (name) => session.findTrace(parameters.get(name));
  const positions = session.machineTraces.map((machineTrace) =>
    Math.min(machineTrace.length, Number.parseInt(getList("step")[machineTrace.index], 10) || 0),
  );
  const singleTrace = getTrace("drive") ?? (session.lockStepSequence ? null : session.machineTraces[0]);

  session.sequence = singleTrace ? new SingleMachineSequence(singleTrace, positions) : session.lockStepSequence;
  session.selectedTrace = singleTrace ?? getTrace("vm") ?? session.machineTraces[0];
  session.seekTo(session.sequence.findCursor(positions));
  session.view = getChoice("view", VIEWS);
  session.unit = getChoice("by", UNITS);
  session.selectedObjectId = session.selectedTrace.getObject(-Number(parameters.get("object")))?.id ?? 0;
  session.showLibrary = parameters.has("library");
  session.breakpoints = new Set(getList("breaks"));
  const [collection, phase = 0] = getList("gc").map(Number);
  if (session.selectedTrace.heap.collections[collection] && PHASES[phase]) {
    session.showCollection(collection, phase);
  }
}
