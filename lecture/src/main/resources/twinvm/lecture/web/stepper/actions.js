// The navigation actions of buttons and keys. Each has the message "action.NAME".

/** `direction` is 1, or -1 while Shift is held. */
export const ACTIONS = [
  { name: "first", keys: ["Home"], isEnabled: (session) => session.canMove(-1), run: (session) => session.seekTo(0) },
  {
    name: "back",
    keys: ["ArrowLeft"],
    isEnabled: (session) => session.canMove(-1),
    run: (session) => session.step(-1),
  },
  {
    name: "forward",
    keys: ["ArrowRight"],
    isEnabled: (session) => session.canMove(1),
    run: (session) => session.step(1),
  },
  {
    name: "last",
    keys: ["End"],
    isEnabled: (session) => session.canMove(1),
    run: (session) => session.seekTo(session.sequence.lastCursor),
  },
  { name: "over", keys: ["o"], run: (session, direction) => session.stepOver(direction) },
  { name: "out", keys: ["u"], run: (session, direction) => session.stepOver(direction, true) },
  { name: "breakpoint", keys: ["b"], run: (session, direction) => session.runToBreakpoint(direction) },
  {
    name: "collection",
    keys: ["g"],
    isEnabled: (session, direction) => session.findNextCollection(direction) !== undefined,
    run: (session, direction) => session.showCollection(session.findNextCollection(direction), 0),
  },
  {
    name: "exception",
    keys: ["e"],
    isEnabled: (session, direction) => session.findNextThrow(direction) !== undefined,
    run: (session, direction) => session.seekAfterStep(session.findNextThrow(direction).position),
  },
  {
    name: "switch",
    keys: ["t"],
    isEnabled: (session, direction) => session.findNextSwitch(direction) !== undefined,
    run: (session, direction) => session.seekAfterStep(session.findNextSwitch(direction).position),
  },
].map((action) => ({ isEnabled: (session, direction) => session.canMove(direction), ...action }));

/** Maps the keys that presentation remotes send to the keys of actions. */
export const PRESENTER_KEYS = { PageDown: "ArrowRight", PageUp: "ArrowLeft" };
