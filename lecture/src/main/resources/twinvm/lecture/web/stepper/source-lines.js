// Maps steps and breakpoints to source lines.
import { findLatestChange } from "stepper/history-search.js";
import { getLine, iterateFrames } from "stepper/machine-trace.js";

/**
 * Whether the step at `position` begins an execution of its line. Resuming a line after a call, a restart or a thread
 * switch does not. A backward branch within a line does only if the whole loop is on that line.
 */
export function beginsLine(machineTrace, position) {
  const step = machineTrace.steps[position];
  const previousStep = step && findLatestChange(machineTrace.stepsByThread[step.thread], position - 1);
  if (!previousStep) {
    return true;
  }
  const { frame } = step;
  const previousFrame = findFrameAtDepth(previousStep.frame, frame.depth);
  if (previousFrame?.method !== frame.method || getLine(previousFrame) !== getLine(frame)) {
    return true;
  }
  const [from, to] = [previousFrame.instructionIndex, frame.instructionIndex];
  if (from === to) {
    return previousFrame === previousStep.frame && previousStep.outcome === "DONE";
  }
  return to < from && frame.method.instructions.slice(to, from).every(({ line }) => line === getLine(frame));
}

function findFrameAtDepth(top, depth) {
  for (const frame of iterateFrames(top)) {
    if (frame.depth <= depth) {
      return frame.depth === depth ? frame : undefined;
    }
  }
  return undefined;
}

/**
 * Returns the first line with code at or after `line`, or `line` if there is none. The trace lacks the methods that
 * never ran, so outside the recorded methods a line with a semicolon counts as code.
 */
export function findBreakpointLine(machineTrace, sourceIndex, sourceLines, line) {
  const linesByMethod = machineTrace.methods
    .filter((method) => method.sourceIndex === sourceIndex)
    .map((method) => method.instructions.map((instruction) => instruction.line).filter((number) => number > 0));
  for (let candidate = line; candidate <= sourceLines.length; candidate++) {
    const isInRecordedMethod = linesByMethod.some(
      (lines) => lines.some((number) => number < candidate) && lines.some((number) => number > candidate),
    );
    if (
      linesByMethod.some((lines) => lines.includes(candidate)) ||
      (!isInRecordedMethod && sourceLines[candidate - 1].includes(";"))
    ) {
      return candidate;
    }
  }
  return line;
}
