// Keyboard shortcuts. help.js lists them.
import { ACTIONS, PRESENTER_KEYS } from "stepper/actions.js";
import { openHelpDialog } from "stepper/help.js";
import { UNITS, VIEWS } from "stepper/session.js";

const CLICKABLE_ROLES = ["button", "link"];

export function installKeyboardHandler(session, player, dispatch) {
  const getNextValue = (values, value) => values[(values.indexOf(value) + 1) % values.length];
  const handlersByKey = {
    " ": () => dispatch(() => player.toggle(), { keepPlaying: true }),
    "?": () => openHelpDialog(session),
    l: () => dispatch(() => Object.assign(session, { unit: getNextValue(UNITS, session.unit) })),
    v: () => dispatch(() => session.setStepTarget(getNextValue(session.stepTargets, session.stepTarget))),
    Escape: () => dispatch(() => Object.assign(session, { selectedObjectId: 0 })),
    ...Object.fromEntries(
      VIEWS.map((view, index) => [index + 1, () => dispatch(() => session.setView(view), { keepPlaying: true })]),
    ),
  };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) {
      return;
    }
    const key = PRESENTER_KEYS[event.key] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const action = ACTIONS.find((candidate) => candidate.keys.includes(key));
    const direction = event.shiftKey ? -1 : 1;
    if (key === " " && event.target.matches?.("button, summary")) {
      return;
    }
    if (
      (key === " " && event.target.role === "button") ||
      (key === "Enter" && CLICKABLE_ROLES.includes(event.target.role))
    ) {
      event.target.click();
    } else if (action) {
      dispatch(() => action.isEnabled(session, direction) && action.run(session, direction));
    } else if (handlersByKey[key]) {
      handlersByKey[key]();
    } else {
      return;
    }
    event.preventDefault();
  });
}
