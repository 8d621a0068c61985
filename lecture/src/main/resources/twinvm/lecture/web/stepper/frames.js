// Renders a thread's frames, from the top of the stack, in the layout that the machine's descriptor gives.
import { h, scrollRowIntoView } from "common/dom.js";
import { t } from "common/page.js";
import { formatVariableNames, getInstruction, getRootCells, iterateFrames } from "stepper/machine-trace.js";
import { createCellValueElement, createValueElement, formatCellLocation } from "stepper/values.js";

const MAX_TOP_FRAMES = 6;
const MAX_BOTTOM_FRAMES = 2;
const NO_ACCESSES = { read: new Set(), written: new Set(), popped: [] };

/** Identifies the stack that each container last displayed. While it is unchanged, only an access causes scrolling. */
const stackKeysByContainer = new WeakMap();

export function createFrameStack(session, machineTrace, thread) {
  if (!thread.top) {
    return h("p.muted", {}, t("thread.noFrames"));
  }
  const position = session.positions[machineTrace.index];
  const steps = session.getLatestSteps(machineTrace).filter((step) => step.thread === thread.index);
  const frames = [...iterateFrames(thread.top)];
  const hiddenCount = frames.length - MAX_TOP_FRAMES - MAX_BOTTOM_FRAMES;
  const createFrame = (frame) =>
    createFrameElement(
      machineTrace,
      frame,
      position,
      frame === thread.top ? findAccessedCells(steps, frame) : NO_ACCESSES,
    );
  const frameElements =
    hiddenCount > 1
      ? [
          frames.slice(0, MAX_TOP_FRAMES).map(createFrame),
          h("p.muted.more", {}, t("frame.more", { count: hiddenCount })),
          frames.slice(-MAX_BOTTOM_FRAMES).map(createFrame),
        ]
      : frames.map(createFrame);
  const lastStep = steps.at(-1);
  return [
    lastStep?.outcome === "DONE" &&
      lastStep.callee?.isNative &&
      createCollapsedFrame(lastStep.callee, t("frame.returned")),
    frameElements,
  ];
}

/** Scrolls `container` to the operand stack and the accessed cells of its topmost recorded frame. */
export function scrollToActiveCells(container) {
  const frame = container.querySelector(".frame:not(.library, .native)");
  if (!frame) {
    return;
  }
  const operands = frame.querySelector(".operands");
  const stackKey = `${container.childElementCount} ${frame.querySelector(".name").textContent} ${container.clientHeight}`;
  if (stackKeysByContainer.get(container) !== stackKey) {
    stackKeysByContainer.set(container, stackKey);
    scrollRowIntoView(container, frame);
  } else if (
    operands?.querySelector(".written, .popped") &&
    frame.getBoundingClientRect().top < container.getBoundingClientRect().top
  ) {
    scrollRowIntoView(container, operands);
  }
  for (const cell of [".read", ".written"].flatMap((mark) => [...frame.querySelectorAll(`:scope > .cells ${mark}`)])) {
    scrollRowIntoView(container, cell);
    // The operand stack is sticky, so it can cover the cell.
    const overlap = operands ? cell.getBoundingClientRect().bottom - operands.getBoundingClientRect().top : 0;
    container.scrollTop += Math.max(0, Math.ceil(overlap));
  }
}

/** Returns the cells of `frame` that `steps` read, wrote or popped. Only the last step counts for operand cells. */
function findAccessedCells(steps, frame) {
  const stepsInFrame = steps.filter((step) => step.frame.method === frame.method && step.frame.depth === frame.depth);
  const lastStep = stepsInFrame.at(-1);
  const findCells = (kind) =>
    stepsInFrame.flatMap((step) => {
      const wasExecuted = step.outcome === "DONE" || (kind === "reads" && step.outcome === "THREW");
      return wasExecuted
        ? getInstruction(step.frame)[kind].filter((cell) => cell < frame.method.localCount || step === lastStep)
        : [];
    });
  const isOperand = (cell) => cell >= frame.method.localCount;
  return {
    read: new Set(findCells("reads").filter((cell) => !isOperand(cell))),
    written: new Set(findCells("writes")),
    popped: findCells("reads")
      .filter(isOperand)
      .map((cell) => lastStep.frame.cells[cell]),
  };
}

function createCollapsedFrame(method, note) {
  const kind = method.isNative ? "native" : "library";
  return h(
    `div.frame.${kind}`,
    {},
    h(
      "div.bar",
      {},
      h("code.name", {}, method.name),
      h("span.tag", {}, t(`frame.${kind}`)),
      h("span.spacer"),
      h("span.muted", {}, note),
    ),
  );
}

function createFrameElement(machineTrace, frame, position, accesses) {
  const { method } = frame;
  if (method.instructions.length === 0) {
    return createCollapsedFrame(method, method.isNative && t("frame.noPc"));
  }
  const cells = frame.cells.map((_, cell) => createCellElement(machineTrace, frame, cell, position, accesses));
  const createRow = (label, ...content) => h("div.cells", {}, h("span.label", {}, t(label)), h("div", {}, content));
  const { localLabel, operandLabel } = machineTrace.machine;
  const operands = cells.slice(method.localCount);
  const popped = accesses.popped.map((value) => createValueElement(machineTrace, value, position));
  const poppedElement = popped.length > 0 && h("span.popped", {}, t("frame.popped"), popped);
  return h(
    "div.frame",
    {},
    h(
      "div.bar",
      {},
      h("code.name", {}, method.name),
      h("span.spacer"),
      h("code.pc", {}, `pc ${getInstruction(frame).address}`),
    ),
    (method.localCount > 0 || !operandLabel) && createRow(`frame.${localLabel}`, cells.slice(0, method.localCount)),
    operandLabel &&
      (accesses !== NO_ACCESSES || operands.length > 0) &&
      h("div.operands", {}, createRow(`frame.${operandLabel}`, operands, poppedElement)),
    h(
      "div.bar.links.muted",
      {},
      h(
        "a",
        { "data-pool": method.owner, "data-trace": machineTrace.index },
        t("frame.pool", { owner: method.name.split(".")[0] }),
      ),
      h("span.spacer"),
      h("span.return", {}, formatReturnAddress(frame)),
    ),
  );
}

/** A class initializer interrupts an instruction, so it returns to that instruction and not to the next. */
function formatReturnAddress({ method, caller }) {
  if (!caller || caller.method.instructions.length === 0) {
    return t("frame.returnsTo", { location: caller?.method.name ?? t("frame.vm") });
  }
  const restartsInstruction =
    method.name.endsWith("<clinit>") || caller.instructionIndex + 1 === caller.method.instructions.length;
  const address = caller.method.instructions[caller.instructionIndex + (restartsInstruction ? 0 : 1)].address;
  return t("frame.returnsTo", { location: `${caller.method.name} @${address}` });
}

function createCellElement(machineTrace, frame, cell, position, accesses) {
  const value = frame.cells[cell];
  const [read, written] = [accesses.read.has(cell), accesses.written.has(cell)];
  const dead = value < 0 && !getRootCells(frame).includes(cell);
  const location = formatCellLocation(machineTrace, frame, cell);
  return h(
    "span.cell",
    {
      class: { read, written, dead },
      title: dead && t("frame.dead"),
      "data-cell": cell,
      "data-mark":
        (read || written) && [read && t("frame.read"), written && t("frame.written")].filter(Boolean).join(""),
    },
    cell < frame.method.localCount &&
      h("span.name", {}, h("span.muted", {}, location), " ", formatVariableNames(frame, cell)),
    createCellValueElement(machineTrace, frame, cell, position),
  );
}
