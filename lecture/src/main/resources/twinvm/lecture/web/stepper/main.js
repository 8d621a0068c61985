// The stepper's entry point. Every state change goes through dispatch(), which then renders the page from the session.
import { createButtonGroup, h, patchChildren, scrollRowIntoView, setChildren } from "common/dom.js";
import { createAppearanceButtons, data, t } from "common/page.js";
import { createClassesView } from "stepper/classes-view.js";
import { CodeView } from "stepper/code-view.js";
import { createCollectionDescription } from "stepper/collection-view.js";
import { Controls } from "stepper/controls.js";
import { HeapState } from "stepper/heap-state.js";
import { getCardLocations, renderHeap } from "stepper/heap-view.js";
import { createOpcodeTooltip, openHelpDialog } from "stepper/help.js";
import { createInspector } from "stepper/inspector.js";
import { installKeyboardHandler } from "stepper/keyboard.js";
import { createMachineHeading, createMachinePanel, createStepDescription } from "stepper/machine-view.js";
import { Player } from "stepper/player.js";
import { Session, VIEWS } from "stepper/session.js";
import { createOutputPanel, SourceView } from "stepper/source-view.js";
import { renderThreadsView } from "stepper/threads-view.js";
import { applyUrlState, formatUrlState } from "stepper/url-state.js";
import { alignVariables } from "stepper/variables.js";

/** URL updates are debounced, because browsers rate-limit history.replaceState. */
const URL_UPDATE_DELAY_MILLISECONDS = 150;

const session = new Session(data);
const player = new Player(session, render);
const controls = new Controls(session, player, dispatch);
const sourceView = new SourceView(session, dispatch);
const codeViews = session.machineTraces.map((machineTrace) => new CodeView(session, machineTrace, dispatch));
const header = h("header.bar");
const detailContainer = h("div.contents");
const view = h("div.view", { tabindex: -1 });
let urlUpdateTimer;

function dispatch(updateSession, { keepPlaying = false } = {}) {
  if (!keepPlaying) {
    player.stop();
  }
  updateSession();
  render();
}

function render() {
  alignVariables(session);
  const restoreFocusAndScroll = saveFocusAndScroll();
  const cardLocations = session.collectionPlayback ? getCardLocations() : new Map();
  const heap = session.view === "heap" ? new HeapState(session) : null;
  document.body.dataset.view = session.view;
  renderHeader();
  sourceView.render();
  patchChildren(
    detailContainer,
    heap && session.selectedObjectId ? createInspector(session, heap, dispatch) : createOutputPanel(session),
  );
  renderView(heap);
  controls.render();
  sourceView.listing.scrollToFocus();
  if (heap) {
    renderHeap(view.querySelector(".heap"), session, heap, cardLocations);
  }
  restoreFocusAndScroll();
  scrollAllIntoView(".pool .used");
  clearTimeout(urlUpdateTimer);
  urlUpdateTimer = setTimeout(
    () => history.replaceState(null, "", formatUrlState(session)),
    URL_UPDATE_DELAY_MILLISECONDS,
  );
}

function scrollAllIntoView(selector) {
  for (const element of document.querySelectorAll(selector)) {
    scrollRowIntoView(element.closest("[data-scroll]"), element);
  }
}

function renderHeader() {
  const views = VIEWS.map((name) => [name, t(`view.${name}`)]);
  const machines = session.machineTraces.map((machineTrace) => [
    machineTrace.index,
    t(`machine.${machineTrace.machine.name}`),
  ]);
  const toggleLibrary = () => dispatch(() => Object.assign(session, { showLibrary: !session.showLibrary }));
  patchChildren(
    header,
    h("h1", { title: data.flags.join(" ") }, data.program),
    createButtonGroup("view", views, session.view, (name) =>
      dispatch(() => session.setView(name), { keepPlaying: true }),
    ),
    (session.view === "heap" || session.view === "classes") && [
      session.lockStepSequence &&
        createButtonGroup("vm", machines, session.selectedTrace.index, (index) =>
          dispatch(() => session.selectTrace(session.machineTraces[index])),
        ),
      h(
        "button",
        { "data-action": "library", "aria-pressed": String(session.showLibrary), onclick: toggleLibrary },
        t("view.library"),
      ),
    ],
    h("span.spacer"),
    createAppearanceButtons(render),
    h("button", { "data-action": "help", title: t("keys.help"), onclick: () => openHelpDialog(session) }, "?"),
  );
}

function renderView(heap) {
  if (view.dataset.view !== session.view) {
    // The code view's elements are persistent, so another view must not patch them.
    view.dataset.view = session.view;
    setChildren(view, session.view === "code" && codeViews.map((column) => column.element));
  }
  if (session.view === "code") {
    for (const column of codeViews) {
      column.render();
      column.listing.scrollToFocus();
    }
  } else if (session.view === "threads") {
    renderThreadsView(view, session);
  } else {
    const machineTrace = session.selectedTrace;
    const description = heap?.phase
      ? createCollectionDescription(session, heap, dispatch)
      : createStepDescription(session, machineTrace);
    patchChildren(
      view,
      createMachinePanel(
        machineTrace,
        createMachineHeading(session, machineTrace),
        heap ? h("div.heap", { "data-keep-children": true }) : createClassesView(session),
        description,
      ),
    );
  }
}

/**
 * Returns a function that restores the focus and the scroll positions of elements that a render replaces, or reuses for
 * another object. If the focused element has no successor, the view gets the focus.
 */
function saveFocusAndScroll() {
  const focused = document.activeElement;
  const selector = [...focused.attributes]
    .filter(({ name }) => name.startsWith("data-"))
    .map(({ name, value }) => `[${name}="${CSS.escape(value)}"]`)
    .join("");
  const { reference } = focused.dataset;
  const scrolled = [...document.querySelectorAll("[data-scroll]")].map((container) => [
    container.dataset.scroll,
    container.scrollTop,
  ]);
  return () => {
    if (!focused.isConnected || focused.dataset.reference !== reference) {
      ((selector && document.querySelector(focused.localName + selector)) || view).focus({ preventScroll: true });
    }
    for (const [name, top] of scrolled) {
      document.querySelector(`[data-scroll="${name}"]`)?.scrollTo({ top });
    }
  };
}

/** A click on a reference opens the heap view, and a click on a frame's constant pool link opens the method area. */
function handleReferenceClick({ target }) {
  const { reference, pool, trace: traceIndex } = target.closest("[data-trace]")?.dataset ?? {};
  if (traceIndex) {
    const previousUrl = formatUrlState(session);
    dispatch(() => {
      session.selectTrace(session.machineTraces[traceIndex]);
      session.setView(pool ? "classes" : "heap");
      session.selectedObjectId = pool ? session.selectedObjectId : Number(reference);
    });
    if (formatUrlState(session) !== previousUrl) {
      history.replaceState(null, "", previousUrl);
      history.pushState(null, "", formatUrlState(session));
    }
    scrollAllIntoView(`[data-class="${CSS.escape(pool)}"]`);
  }
}

setChildren(
  document.body,
  header,
  h("main", {}, h("div.left", {}, sourceView.element, detailContainer), view),
  controls.element,
  createOpcodeTooltip(session),
);
installKeyboardHandler(session, player, dispatch);
document.addEventListener("click", handleReferenceClick);
addEventListener("resize", render);
addEventListener("hashchange", () => dispatch(() => applyUrlState(session)));
dispatch(() => applyUrlState(session));
