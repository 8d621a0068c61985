// Describes one step in the selected language, with the recorded values.
import { h } from "common/dom.js";
import { formatRichMessage, t } from "common/page.js";
import { findLatestChange } from "stepper/history-search.js";
import { getInstruction, iterateFrames } from "stepper/machine-trace.js";
import { createValueElement, escapeControlCharacters, formatCellName } from "stepper/values.js";

export function describeStep(machineTrace, step) {
  const frameAfter = machineTrace.findThreadAt(step.thread, step.position + 1).top;
  const sentences = [];
  if (["INTERRUPTED", "ABORTED", "WAITING"].includes(step.outcome)) {
    sentences.push(formatRichMessage(`step.${step.outcome}`, { method: createCodeElement(frameAfter?.method.name) }));
  } else if (step.outcome !== "THREW") {
    sentences.push(describeEffect(machineTrace, step, frameAfter), describeCallee(step, frameAfter));
  }
  if (step.thrown) {
    sentences.push(describeException(machineTrace, step), describeUnwinding(step, frameAfter));
  }
  if (machineTrace.steps[step.position + 1]?.afterGap) {
    sentences.push(t("step.gap"));
  }
  return sentences.filter(Boolean).map((parts) => [parts, t("page.sentenceSeparator")]);
}

/** Explains why `machineTrace` has executed no instruction in the current group, and names the responsible pass. */
export function describeIdleMachine(session, machineTrace) {
  const other = session.machineTraces.find((candidate) => candidate !== machineTrace) ?? machineTrace;
  const isReference = machineTrace.index === 0;
  const values = { other: t(`machine.${other.machine.name}.adjective`) };
  const idle = t(isReference ? "machine.referenceIdle" : "machine.alignedIdle", values);
  const executed = session.getLatestSteps(other).at(-1)?.frame;
  const { method } = machineTrace.getDisplayedFrame(session.positions[machineTrace.index]);
  if (executed?.method.name !== method.name) {
    return idle;
  }
  const { passes } = isReference ? executed.method : method;
  const isBytecode = !isReference && other.codeLevel === null;
  const kinds = isReference ? ["generated"] : isBytecode ? ["removed", "transformed"] : [];
  const kind = kinds.find((name) => passes[name][executed.instructionIndex]);
  if (!kind) {
    return idle;
  }
  const pass = createCodeElement(passes[kind][executed.instructionIndex]);
  return [
    !isReference && [idle, t("page.sentenceSeparator")],
    formatRichMessage(`step.pass.${kind}`, { ...values, pass }),
  ];
}

function describeEffect(machineTrace, step, frameAfter) {
  const instruction = getInstruction(step.frame);
  const opcode = machineTrace.opcodes[instruction.mnemonic];
  const createValue = (value) => createValueElement(machineTrace, value, step.position + 1);
  const inputs = instruction.reads.map((cell) => createValue(step.frame.cells[cell]));
  const isSameMethod = frameAfter?.method === step.frame.method;
  const operand = escapeControlCharacters(instruction.operand);
  // A literal is the last operand, unless a branch target follows it.
  const literal = h("span.value", {}, operand.split(", ").at(opcode.family === "branch" ? 0 : -1));
  const writtenFrame = isSameMethod ? frameAfter : step.frame;
  const destination = instruction.writes[0];
  const values = {
    ...opcode,
    operand: createCodeElement(operand),
    a: literal,
    b: literal,
    n: literal,
    ...Object.fromEntries(opcode.inputNames.slice(0, inputs.length).map((name, index) => [name, inputs[index]])),
    // The aligned frame before the step may have the variables of another source position.
    from: formatCellName(machineTrace, step.frame, instruction.reads[0], machineTrace.index > 0 ? "" : undefined),
    inputs: inputs.flatMap((input, index) => [index > 0 && ", ", input]),
    result: step.writtenValues.length > 0 && createValue(step.writtenValues[0]),
    cell: formatCellName(machineTrace, writtenFrame, destination),
    target: createCodeElement(isSameMethod && getInstruction(frameAfter).address),
    callee: createCodeElement(step.callee?.name ?? operand),
  };
  values.write = formatRichMessage(destination >= step.frame.method.localCount ? "step.push" : "step.write", values);
  if (opcode.family.startsWith("branch")) {
    values.outcome = formatRichMessage(
      isSameMethod && frameAfter.instructionIndex !== step.frame.instructionIndex + 1 ? "step.taken" : "step.notTaken",
      values,
    );
  }
  const returnsResult = opcode.family.startsWith("call") && step.writtenValues.length > 0;
  // An instruction set may have one opcode for the comparisons with 0 and with null.
  const firstInput = step.frame.cells[instruction.reads[0]];
  const testsReference =
    opcode.family === "branchZero" && (firstInput < 0 || machineTrace.valueTexts[firstInput] === "null");
  return [
    formatRichMessage(`step.${testsReference ? "branchNull" : opcode.family}`, values),
    returnsResult && [t("page.sentenceSeparator"), formatRichMessage("step.returned", values)],
  ];
}

function describeCallee(step, frameAfter) {
  if (step.callee?.isNative) {
    return t("step.native");
  }
  // The library may have called back into the program, or blocked.
  const key = frameAfter?.depth > step.frame.depth ? "step.libraryInstructionsSoFar" : "step.libraryInstructions";
  return (
    step.callee?.instructions.length === 0 &&
    step.libraryInstructions > 0 &&
    t(key, { count: step.libraryInstructions })
  );
}

function describeException(machineTrace, step) {
  const message = findLatestChange(machineTrace.getObject(step.thrown).contents, step.position + 1)?.summary;
  const exception = [
    createValueElement(machineTrace, step.thrown, step.position + 1),
    message && ` (${escapeControlCharacters(message)})`,
  ];
  return formatRichMessage(step.outcome === "THREW" ? "step.THREW" : "step.threwLater", { exception });
}

function describeUnwinding(step, frameAfter) {
  if (!frameAfter || frameAfter.method.instructions.length === 0) {
    return t("step.uncaught");
  }
  const count = [...iterateFrames(step.frame)]
    .filter((frame) => frame.depth > frameAfter.depth)
    .reduce((sum, frame) => sum + frame.frameCount, 0);
  const values = {
    count,
    method: createCodeElement(frameAfter.method.name),
    target: createCodeElement(getInstruction(frameAfter).address),
  };
  return formatRichMessage(count === 0 ? "step.caughtHere" : "step.caughtBelow", values);
}

function createCodeElement(text) {
  return h("code", {}, text);
}
