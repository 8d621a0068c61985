// One machine's trace, in the format of the records in twinvm.workbench.trace. The page never executes an instruction.
import { getPaletteIndex } from "common/page.js";
import { findLatestChange } from "stepper/history-search.js";
import { getCellVariables } from "stepper/variables.js";

export const NONE = -1;

export class MachineTrace {
  constructor(data, index) {
    const { trace, ...properties } = data;
    Object.assign(this, trace, properties);
    this.index = index;
    this.paletteClass = `palette-${getPaletteIndex(this.machine.name)}`;
    this.frames = [];
    for (const [method, instructionIndex, caller, cells, frameCount] of trace.frames) {
      const callerFrame = this.frames[caller];
      this.frames.push({
        method: this.methods[method],
        instructionIndex,
        caller: callerFrame,
        cells,
        frameCount,
        depth: (callerFrame?.depth ?? 0) + 1,
      });
    }
    this.steps = trace.steps.map(
      ([thread, frame, outcome, callee, libraryInstructions, thrown, afterGap, writtenValues], position) => ({
        position,
        thread,
        frame: this.frames[frame],
        outcome,
        callee: this.methods[callee],
        libraryInstructions,
        thrown,
        afterGap,
        writtenValues,
      }),
    );
    this.length = this.steps.length;
    for (const [methodIndex, method] of this.methods.entries()) {
      method.index = methodIndex;
    }
    for (const [objectIndex, object] of this.heap.objects.entries()) {
      object.id = objectIndex + 1;
    }
    this.throwingSteps = this.steps.filter((step) => step.thrown !== 0);
    this.indexSteps();
  }

  indexSteps() {
    this.dispatchCounts = new Uint32Array(this.length + 1);
    this.stepsByThread = this.threads.map(() => []);
    for (const step of this.steps) {
      const restarts = step.outcome === "INTERRUPTED" || step.outcome === "WAITING";
      this.dispatchCounts[step.position + 1] = this.dispatchCounts[step.position] + (restarts ? 0 : 1);
      this.stepsByThread[step.thread].push(step);
    }
  }

  /** Returns the state and the top frame of `thread` at `position`, or undefined before its first step. */
  findThreadAt(thread, position) {
    const { name, stateChanges } = this.threads[thread];
    const step = findLatestChange(this.stepsByThread[thread], position);
    const change = findLatestChange(stateChanges, position);
    if (change && change.position > step.position) {
      return { index: thread, name, state: change.state, top: this.frames[change.frame] };
    }
    return step && { index: thread, name, state: "RUNNING", top: step.frame };
  }

  getThreadsAt(position) {
    return this.threads.map((_, thread) => this.findThreadAt(thread, position)).filter(Boolean);
  }

  /** Returns the thread of the step at `position`, or of the last step at the end of the trace. */
  getCurrentThread(position) {
    return this.findThreadAt(this.steps[Math.min(position, this.length - 1)].thread, position);
  }

  /** Returns the frame of the step at `position`, or of the last step at the end of the trace. */
  getDisplayedFrame(position) {
    return this.steps[Math.min(position, this.length - 1)].frame;
  }

  /** Returns the object that the negative trace value `value` references. */
  getObject(value) {
    return this.heap.objects[-value - 1];
  }
}

export function getInstruction(frame) {
  return frame.method.instructions[frame.instructionIndex];
}

/** Returns the cells of `frame` that are GC roots at its current instruction. */
export function getRootCells(frame) {
  return frame.method.rootCells[frame.instructionIndex] ?? [];
}

export function getLine(frame) {
  return getInstruction(frame).line;
}

/** Whether two consecutive steps executed in the same frame. */
export function isSameActivation(step, other) {
  return (
    step.thread === other.thread && step.frame.depth === other.frame.depth && step.frame.method === other.frame.method
  );
}

/** Returns the names of the source variables that `cell` holds at the current instruction of `frame`. */
export function formatVariableNames(frame, cell) {
  return [...new Set(getCellVariables(frame, cell).map((variable) => variable.name))].join(", ");
}

/** Yields `top` and then each of its callers. */
export function* iterateFrames(top) {
  for (let frame = top; frame; frame = frame.caller) {
    yield frame;
  }
}
