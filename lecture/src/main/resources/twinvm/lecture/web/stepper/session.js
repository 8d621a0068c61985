// The stepper's state and its navigation methods. Views read the state and change it only through dispatch().

import { countChangesAt } from "stepper/history-search.js";
import { getLine, isSameActivation, MachineTrace } from "stepper/machine-trace.js";
import { beginsLine, findBreakpointLine } from "stepper/source-lines.js";
import { LockStepSequence, SingleMachineSequence } from "stepper/step-sequence.js";
import { precedesSwitch } from "stepper/thread-switches.js";

export const VIEWS = ["code", "threads", "classes", "heap"];
export const UNITS = ["instruction", "group", "line"];
export const BOTH_MACHINES = "both";
export const PHASES = ["start", "mark", "move", "done"];

export class Session {
  view = "code";
  unit = "instruction";

  /** The index of the displayed collection and of its phase, or null. */
  collectionPlayback = null;

  /** An object id in the selected trace, or 0 if no object is selected. */
  selectedObjectId = 0;

  showLibrary = false;
  breakpoints = new Set();
  cursor = 0;

  constructor(trace) {
    this.trace = trace;
    this.machineTraces = trace.machineTraces.map((data, index) => new MachineTrace(data, index));
    this.switchStepsByTrace = this.machineTraces.map((machineTrace) =>
      machineTrace.steps.filter((step) => precedesSwitch(machineTrace, step)),
    );
    this.lockStepSequence =
      this.machineTraces.length === 2 ? new LockStepSequence(this.machineTraces[0], trace.syncPoints) : null;
    this.sequence = this.lockStepSequence ?? new SingleMachineSequence(this.machineTraces[0], [0]);

    /** The trace whose source line, output, classes and heap are displayed. */
    this.selectedTrace = this.machineTraces[0];
  }

  get positions() {
    return this.sequence.getPositions(this.cursor);
  }

  /** The position in the selected trace. */
  get position() {
    return this.positions[this.selectedTrace.index];
  }

  get stepTarget() {
    return this.sequence === this.lockStepSequence ? BOTH_MACHINES : this.sequence.primaryTrace.id;
  }

  get stepTargets() {
    return [BOTH_MACHINES, ...this.machineTraces.map((machineTrace) => machineTrace.id)];
  }

  findTrace(id) {
    return this.machineTraces.find((machineTrace) => machineTrace.id === id);
  }

  /** Returns the completed steps of `machineTrace` in the current group. */
  getLatestSteps(machineTrace) {
    const first = this.sequence.getGroupStarts(this.cursor)[machineTrace.index];
    return machineTrace.steps.slice(first, this.positions[machineTrace.index]);
  }

  /** `target` is BOTH_MACHINES or a trace id. The other machine keeps its position until both are stepped again. */
  setStepTarget(target) {
    const positions = this.positions;
    const singleTrace = this.findTrace(target);
    if (singleTrace) {
      this.sequence = new SingleMachineSequence(singleTrace, positions);
      this.selectTrace(singleTrace);
      this.seekTo(this.sequence.findCursor(positions));
    } else if (this.lockStepSequence && this.sequence !== this.lockStepSequence) {
      const primaryTrace = this.sequence.primaryTrace;
      this.sequence = this.lockStepSequence;
      this.seekTo(this.sequence.findCursorAtPosition(primaryTrace, positions[primaryTrace.index]));
    }
  }

  selectTrace(machineTrace) {
    if (machineTrace !== this.selectedTrace) {
      Object.assign(this, { selectedTrace: machineTrace, selectedObjectId: 0, collectionPlayback: null });
    }
    if (this.sequence !== this.lockStepSequence && this.sequence.primaryTrace !== machineTrace) {
      this.setStepTarget(machineTrace.id);
    }
  }

  setView(view) {
    this.view = view;
    this.collectionPlayback = view === "heap" ? this.collectionPlayback : null;
  }

  seekTo(cursor) {
    this.cursor = Math.max(0, Math.min(this.sequence.lastCursor, cursor));
    this.collectionPlayback = null;
  }

  /** Seeks to the position after `step` of the selected trace. */
  seekAfterStep(step) {
    this.seekTo(this.sequence.findCursorAtPosition(this.selectedTrace, step + 1));
  }

  canMove(direction) {
    return (
      this.collectionPlayback !== null || (direction > 0 ? this.cursor < this.sequence.lastCursor : this.cursor > 0)
    );
  }

  /**
   * Moves by one unit in `direction`, which is 1 or -1. The heap view first shows the phases of each collection in
   * between.
   */
  step(direction) {
    if (this.collectionPlayback) {
      this.stepPhase(direction);
      return;
    }
    const target = this.findCursorMatching(direction, (cursor) => this.isUnitEnd(cursor));
    const from = this.countCompletedCollections();
    const to = countChangesAt(
      this.selectedTrace.heap.collections,
      this.sequence.getPositions(target)[this.selectedTrace.index],
    );
    if (this.view === "heap" && from !== to) {
      this.showCollection(direction > 0 ? from : from - 1, direction > 0 ? 0 : PHASES.length - 1);
    } else {
      this.seekTo(target);
    }
  }

  stepPhase(direction) {
    const { collection, phase } = this.collectionPlayback;
    const collections = this.selectedTrace.heap.collections;
    if (PHASES[phase + direction]) {
      this.collectionPlayback = { collection, phase: phase + direction };
    } else if (collections[collection + direction]?.position === collections[collection].position) {
      this.showCollection(collection + direction, PHASES.length - 1 - phase);
    } else {
      this.seekTo(this.cursor + (direction > 0 ? 1 : 0));
    }
  }

  /** Opens the heap view at the position before the step that triggered `collection`. */
  showCollection(collection, phase) {
    this.view = "heap";
    this.seekTo(
      this.sequence.findCursorAtPosition(this.selectedTrace, this.selectedTrace.heap.collections[collection].position) -
        1,
    );
    this.collectionPlayback = { collection, phase };
  }

  countCompletedCollections() {
    return countChangesAt(this.selectedTrace.heap.collections, this.position);
  }

  /** Returns the index of the next collection in `direction`, or undefined. */
  findNextCollection(direction) {
    const next = this.collectionPlayback
      ? this.collectionPlayback.collection + direction
      : this.countCompletedCollections() - (direction > 0 ? 0 : 1);
    return this.selectedTrace.heap.collections[next]?.position <= this.selectedTrace.length ? next : undefined;
  }

  /** Returns the next step in `direction` that throws, or undefined. */
  findNextThrow(direction) {
    return this.findNextStep(this.selectedTrace.throwingSteps, direction);
  }

  /** Returns the next step in `direction` that precedes a thread switch, or undefined. */
  findNextSwitch(direction) {
    return this.findNextStep(this.switchStepsByTrace[this.selectedTrace.index], direction);
  }

  findNextStep(steps, direction) {
    const completedCount = countChangesAt(steps, this.position - (direction > 0 ? 1 : 2));
    return steps[direction > 0 ? completedCount : completedCount - 1];
  }

  /**
   * Moves by one unit, skipping deeper frames and other threads. With `exitsFrame`, it skips the current frame too. It
   * also stops where the current thread has no step left in `direction`.
   */
  stepOver(direction, exitsFrame = false) {
    const primaryTrace = this.sequence.primaryTrace;
    const getStepAt = (cursor) =>
      primaryTrace.steps[Math.min(this.sequence.getPositions(cursor)[primaryTrace.index], primaryTrace.length - 1)];
    const { thread, frame } = getStepAt(this.cursor);
    const threadEnd = primaryTrace.stepsByThread[thread].at(direction > 0 ? -1 : 0);
    const isTarget = (step) => {
      if (step.thread !== thread) {
        return direction * (step.position - threadEnd.position) > 0;
      }
      const isInCaller = step.frame.depth < frame.depth;
      const isInScope = isInCaller || (!exitsFrame && step.frame.depth === frame.depth);
      return isInScope && (this.unit !== "line" || isInCaller || beginsLine(primaryTrace, step.position));
    };
    this.seekTo(
      this.findCursorMatching(
        direction,
        (cursor) => this.isBreakpoint(cursor) || (isTarget(getStepAt(cursor)) && this.isUnitEnd(cursor)),
      ),
    );
  }

  runToBreakpoint(direction) {
    this.seekTo(this.findCursorMatching(direction, (cursor) => this.isBreakpoint(cursor)));
  }

  toggleBreakpoint(key) {
    if (!this.breakpoints.delete(key)) {
      this.breakpoints.add(key);
    }
  }

  /** Toggles the breakpoint of the first line with code at or after the line of `key`. */
  toggleLineBreakpoint(key) {
    const [sourceIndex, line] = key.slice(1).split(".").map(Number);
    const { lines } = this.trace.sources[sourceIndex];
    const codeLine = findBreakpointLine(this.sequence.primaryTrace, sourceIndex, lines, line);
    this.toggleBreakpoint(this.breakpoints.has(key) ? key : createLineKey(sourceIndex, codeLine));
  }

  /** Whether a machine reaches a line or an instruction with a breakpoint at `cursor`. */
  isBreakpoint(cursor) {
    if (this.breakpoints.size === 0 || cursor === 0) {
      return false;
    }
    const [previous, current] = [this.sequence.getPositions(cursor - 1), this.sequence.getPositions(cursor)];
    return this.machineTraces.some((machineTrace) => {
      const position = current[machineTrace.index];
      if (position === previous[machineTrace.index] || position === machineTrace.length) {
        return false;
      }
      const { frame } = machineTrace.steps[position];
      return (
        this.breakpoints.has(createInstructionKey(machineTrace, frame.method, frame.instructionIndex)) ||
        (machineTrace === this.sequence.primaryTrace &&
          this.breakpoints.has(createLineKey(frame.method.sourceIndex, getLine(frame))) &&
          beginsLine(machineTrace, position))
      );
    });
  }

  isUnitEnd(cursor) {
    if (this.unit === "line") {
      const { primaryTrace } = this.sequence;
      const position = this.sequence.getPositions(cursor)[primaryTrace.index];
      return (
        this.sequence.isSynchronized(cursor) &&
        (beginsLine(primaryTrace, position) ||
          !isSameActivation(primaryTrace.steps[position - 1], primaryTrace.steps[position]))
      );
    }
    return this.unit === "instruction" || this.sequence.isGroupEnd(cursor);
  }

  /** Returns the nearest cursor in `direction` that satisfies `predicate`, or the end of the sequence. */
  findCursorMatching(direction, predicate) {
    let cursor = this.cursor + direction;
    while (cursor > 0 && cursor < this.sequence.lastCursor && !predicate(cursor)) {
      cursor += direction;
    }
    return Math.max(0, Math.min(this.sequence.lastCursor, cursor));
  }
}

export function createLineKey(source, line) {
  return `L${source}.${line}`;
}

export function createInstructionKey(machineTrace, method, index) {
  return `I${machineTrace.index}.${method.index}.${index}`;
}
