// A step sequence is the order in which the stepper visits positions. A cursor is an index into that sequence, and maps
// to one position in each machine trace.
import { findFirstIndex } from "stepper/history-search.js";

/** Steps two machines. The reference machine advances one step at a time, and the aligned machine at each sync point. */
export class LockStepSequence {
  referencePositions = [0];
  alignedPositions = [0];

  /** `syncPoints[step]` is the position of the reference trace when that step of the aligned trace completes. */
  constructor(referenceTrace, syncPoints) {
    this.primaryTrace = referenceTrace;
    this.syncPoints = syncPoints;
    let [reference, aligned] = [0, 0];
    while (reference < referenceTrace.length || aligned < syncPoints.length) {
      reference += syncPoints[aligned] === reference ? 0 : 1;
      aligned += syncPoints[aligned] === reference ? 1 : 0;
      this.referencePositions.push(reference);
      this.alignedPositions.push(aligned);
    }
    this.lastCursor = this.referencePositions.length - 1;
  }

  getPositions(cursor) {
    return [this.referencePositions[cursor], this.alignedPositions[cursor]];
  }

  /** Returns the first cursor at which `machineTrace` has reached `position`, or the last cursor. */
  findCursorAtPosition(machineTrace, position) {
    return findFirstIndex(this.lastCursor, (cursor) => this.getPositions(cursor)[machineTrace.index] >= position);
  }

  /** Returns the first cursor at which each trace has reached its element of `positions`, or the last cursor. */
  findCursor(positions) {
    return findFirstIndex(this.lastCursor, (cursor) =>
      this.getPositions(cursor).every((position, index) => position >= positions[index]),
    );
  }

  /** Returns, for each trace, the first step of the group that is in progress or has just ended at `cursor`. */
  getGroupStarts(cursor) {
    const aligned = this.alignedPositions[Math.max(0, cursor - 1)];
    return [this.syncPoints[aligned - 1] ?? 0, aligned];
  }

  isGroupEnd(cursor) {
    return this.alignedPositions[cursor] !== this.alignedPositions[cursor - 1];
  }

  /** Whether the aligned machine has no step left before the next step of the reference machine. */
  isSynchronized(cursor) {
    return this.referencePositions[cursor] !== this.referencePositions[cursor + 1];
  }
}

/** Steps one machine. Any other machine stays at its element of `positions`. */
export class SingleMachineSequence {
  constructor(machineTrace, positions) {
    this.primaryTrace = machineTrace;
    this.lastCursor = machineTrace.length;
    this.positions = positions;
  }

  getPositions(cursor) {
    return this.positions.with(this.primaryTrace.index, cursor);
  }

  findCursorAtPosition(_machineTrace, position) {
    return position;
  }

  findCursor(positions) {
    return positions[this.primaryTrace.index];
  }

  getGroupStarts(cursor) {
    return this.getPositions(cursor).map((position) => Math.max(0, position - 1));
  }

  isGroupEnd() {
    return true;
  }

  isSynchronized() {
    return true;
  }
}
