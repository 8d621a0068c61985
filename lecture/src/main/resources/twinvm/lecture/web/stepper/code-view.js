// One machine's column in the code view: the listing, the description of the latest step, and the current thread's
// frames.
import { h, patchChildren } from "common/dom.js";
import { t } from "common/page.js";
import { createFrameStack, scrollToActiveCells } from "stepper/frames.js";
import { Listing } from "stepper/listing.js";
import { getInstruction } from "stepper/machine-trace.js";
import { createMachineHeading, createMachinePanel, createStepDescription } from "stepper/machine-view.js";
import { createInstructionKey } from "stepper/session.js";
import { formatThreadName } from "stepper/thread-switches.js";
import { escapeControlCharacters } from "stepper/values.js";

/** If a method has more local cells than this, the frames get a larger share of the column. */
const MAX_COMPACT_LOCALS = 5;

/** The estimated heights in rem of a frame without local cells and of a row of cells, and the cells in a row. */
const FRAME_HEIGHT = 6.2;
const CELL_ROW_HEIGHT = 3;
const CELLS_PER_ROW = 3;

/** No column is tall enough for more frames than this. */
const MAX_ESTIMATED_DEPTH = 4;

/** Returns an upper estimate in rem of the height of any stack in `machineTrace`. */
function estimateStackHeight({ frames }) {
  const estimateHeight = (frame, depth) =>
    frame && depth < MAX_ESTIMATED_DEPTH
      ? FRAME_HEIGHT +
        CELL_ROW_HEIGHT * Math.ceil(frame.method.localCount / CELLS_PER_ROW) +
        estimateHeight(frame.caller, depth + 1)
      : 0;
  return frames.reduce((height, frame) => Math.max(height, estimateHeight(frame, 0)), 0);
}

export class CodeView {
  headerElement = h("div");
  stateElement = h("div.state");

  constructor(session, machineTrace, dispatch) {
    this.session = session;
    this.machineTrace = machineTrace;
    const hasLargeFrames = session.machineTraces.some(({ methods }) =>
      methods.some((method) => method.instructions.length > 0 && method.localCount > MAX_COMPACT_LOCALS),
    );
    this.stateElement.classList.toggle("large", hasLargeFrames);
    const stackHeight = Math.max(...session.machineTraces.map(estimateStackHeight));
    this.stateElement.style.setProperty("--stack-height", `${stackHeight}rem`);
    this.listing = new Listing((key) => dispatch(() => session.toggleBreakpoint(key)));
    this.element = createMachinePanel(machineTrace, this.headerElement, this.listing.element, this.stateElement);
  }

  render() {
    const { session, machineTrace } = this;
    const position = session.positions[machineTrace.index];
    const frame = machineTrace.getDisplayedFrame(position);
    const { method } = frame;
    const thread = machineTrace.getCurrentThread(position);
    const threadName =
      machineTrace.threads.length > 1 &&
      h("span.muted", {}, t("thread.named", { name: formatThreadName(machineTrace, thread.index) }));
    patchChildren(
      this.headerElement,
      createMachineHeading(session, machineTrace),
      h("div.bar.method-name", {}, h("code", {}, method.name), h("span.spacer"), threadName),
    );
    patchChildren(
      this.stateElement,
      createStepDescription(session, machineTrace),
      h("div.frames", {}, createFrameStack(session, machineTrace, thread)),
    );

    scrollToActiveCells(this.stateElement.querySelector(".frames"));

    const handlers = method.handlers.map((handler) => h("div.handler.muted", {}, handler));
    this.listing.setRows(
      method,
      () => method.instructions.map((instruction, index) => this.createRow(method, instruction, index)),
      handlers,
    );
    const stepsInFrame = session
      .getLatestSteps(machineTrace)
      .filter((step) => step.frame.method === method && step.frame.depth === frame.depth);
    const line = getInstruction(stepsInFrame.at(-1)?.frame ?? frame).line;
    this.listing.markRows({
      done: stepsInFrame.map((step) => step.frame.instructionIndex),
      next: position < machineTrace.length ? frame.instructionIndex : undefined,
      related: method.instructions.flatMap((instruction, index) =>
        line >= 0 && instruction.line === line ? [index] : [],
      ),
      breakpoints: session.breakpoints,
    });
  }

  createRow(method, instruction, index) {
    const mnemonic = instruction.mnemonic;
    const text = escapeControlCharacters(instruction.text);
    const end = text.indexOf(mnemonic) + mnemonic.length;
    const name = h("b", { "data-opcode": mnemonic }, text.slice(0, end));
    const startsNewLine = instruction.line >= 0 && instruction.line !== method.instructions[index - 1]?.line;
    return {
      label: instruction.address,
      content: [
        h("span.text", { title: text }, name, text.slice(end)),
        startsNewLine && h("span.line-number", {}, `:${instruction.line}`),
      ],
      key: createInstructionKey(this.machineTrace, method, index),
    };
  }
}
