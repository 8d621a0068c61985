// The threads view: the state, the pc and the frames of each thread on each machine.
import { h, patchChildren, scrollRowIntoView } from "common/dom.js";
import { t } from "common/page.js";
import { createFrameStack, scrollToActiveCells } from "stepper/frames.js";
import { findLatestChange } from "stepper/history-search.js";
import { getInstruction } from "stepper/machine-trace.js";
import { createMachineHeading, createMachinePanel, createStepDescription } from "stepper/machine-view.js";
import { formatThreadName } from "stepper/thread-switches.js";

const MAX_THREADS = 24;

export function renderThreadsView(element, session) {
  patchChildren(element, createThreadsView(session));
  for (const frames of element.querySelectorAll(".thread-frames")) {
    scrollToActiveCells(frames);
  }
  for (const thread of [".expanded", ".running"].flatMap((selector) => [...element.querySelectorAll(selector)])) {
    scrollRowIntoView(thread.parentElement, thread);
  }
}

/** Returns the two threads with frames that ran most recently, the running thread included. */
function findRecentThreads(machineTrace, threads, position) {
  const getLastPosition = (thread) => findLatestChange(machineTrace.stepsByThread[thread.index], position).position;
  return threads
    .filter((thread) => thread.top)
    .toSorted((left, right) => getLastPosition(right) - getLastPosition(left))
    .slice(0, 2);
}

function createThreadsView(session) {
  return session.machineTraces.map((machineTrace) => {
    const position = session.positions[machineTrace.index];
    const threads = machineTrace.getThreadsAt(position);
    const recentThreads = findRecentThreads(machineTrace, threads, position);
    const visible = threads.filter(
      (thread, index) => index >= threads.length - MAX_THREADS || recentThreads.includes(thread),
    );
    return createMachinePanel(
      machineTrace,
      createMachineHeading(session, machineTrace),
      h(
        "div.threads",
        {},
        visible.length < threads.length &&
          h("p.muted.more", {}, t("page.more", { count: threads.length - visible.length })),
        visible.map((thread) => createThreadElement(session, machineTrace, thread, recentThreads.includes(thread))),
      ),
      createStepDescription(session, machineTrace),
    );
  });
}

function createThreadElement(session, machineTrace, thread, expanded) {
  const running = thread.state === "RUNNING";
  return h(
    "div.thread",
    { class: { running, expanded } },
    h(
      "div.bar",
      {},
      h("h3", {}, running && "▶ ", formatThreadName(machineTrace, thread.index)),
      h("span.tag", {}, t(`thread.${thread.state}`)),
      h("span.spacer"),
      h("code.pc", {}, formatPc(thread.top)),
    ),
    thread.top && h("div.thread-frames", {}, createFrameStack(session, machineTrace, thread)),
  );
}

function formatPc(top) {
  if (!top) {
    return "";
  }
  if (top.method.instructions.length === 0) {
    return t(top.method.isNative ? "frame.noPc" : "thread.inLibrary");
  }
  return `pc = ${top.method.name} @${getInstruction(top).address}`;
}
