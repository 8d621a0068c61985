// Forwards keys from a lesson to its stepper, which would otherwise receive none until it is clicked. The stepper is
// another origin when the site is opened from files, so stepper.js receives them as messages.

/** Space and the vertical keys still scroll the lesson. */
const STEPPER_KEY = /^(?:ArrowLeft|ArrowRight|[\w?])$/;

function getDistanceFromCenter(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.abs(top + bottom - innerHeight);
}

document.addEventListener("keydown", (event) => {
  if (STEPPER_KEY.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    const steppers = [...document.querySelectorAll("iframe")];
    const [nearest] = steppers.toSorted((a, b) => getDistanceFromCenter(a) - getDistanceFromCenter(b));
    nearest.scrollIntoView({ block: "nearest" });
    nearest.contentWindow.postMessage({ key: event.key, shiftKey: event.shiftKey }, "*");
    event.preventDefault();
  }
});
