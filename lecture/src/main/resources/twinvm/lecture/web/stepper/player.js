// Playback: steps on a timer until the end or a breakpoint.

export const SPEEDS = [1, 2, 5, 20];

/** A collection phase is displayed this many times longer than a step, because its description is longer. */
const PHASE_SLOWDOWN = 3;

export class Player {
  stepsPerSecond = 2;
  timer = null;
  isPointerDown = false;

  constructor(session, render) {
    this.session = session;
    this.render = render;
    // A step between the press and the release could move or replace the element that is being clicked.
    for (const type of ["pointerdown", "pointerup", "pointercancel", "pointermove"]) {
      addEventListener(type, ({ buttons }) => Object.assign(this, { isPointerDown: buttons === 1 }));
    }
  }

  get playing() {
    return this.timer !== null;
  }

  toggle() {
    if (this.playing) {
      this.stop();
    } else {
      this.timer = setTimeout(() => this.advanceOneUnit());
    }
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  advanceOneUnit() {
    const { session } = this;
    if (this.isPointerDown) {
      this.timer = setTimeout(() => this.advanceOneUnit(), 1000 / this.stepsPerSecond);
      return;
    }
    const startCursor = session.cursor;
    session.step(1);
    const passedCursors = Array.from({ length: session.cursor - startCursor }, (_, index) => startCursor + 1 + index);
    const breakpoint = passedCursors.find((cursor) => session.isBreakpoint(cursor));
    if (breakpoint !== undefined) {
      session.seekTo(breakpoint);
    }
    const delay = (1000 * (session.collectionPlayback ? PHASE_SLOWDOWN : 1)) / this.stepsPerSecond;
    this.timer = breakpoint === undefined && session.canMove(1) ? setTimeout(() => this.advanceOneUnit(), delay) : null;
    this.render();
  }
}
