// Names the source variables in frames. Translated code has no instruction for a copy such as `a = b`, so its own debug
// information describes a later source position than the one shown. In lock step, the reference trace defines the
// position, and an aligned cell is named only if it holds the variable's value there.

/** By aligned frame, its variables at the source position that is shown. */
const alignedVariables = new Map();

/** Computes the variables of the aligned frames at the session's position. It must precede rendering. */
export function alignVariables(session) {
  alignedVariables.clear();
  if (session.sequence !== session.lockStepSequence) {
    return;
  }
  const [reference, aligned] = session.machineTraces;
  const referenceThreads = reference.getThreadsAt(session.positions[0]);
  for (const thread of aligned.getThreadsAt(session.positions[1])) {
    const frame = thread.top;
    const other = referenceThreads.find(({ name }) => name === thread.name)?.top;
    if (frame && other?.method.name === frame.method.name && other.method.variables.length > 0) {
      const findLocation = ({ name, cell }) =>
        // The location at the frame's own instruction is preferred.
        [...getOwnVariables(frame), ...frame.method.variables].find(
          (candidate) =>
            candidate.name === name &&
            formatIdentity(aligned, frame.cells[candidate.cell]) === formatIdentity(reference, other.cells[cell]),
        );
      alignedVariables.set(frame, getOwnVariables(other).map(findLocation).filter(Boolean));
    }
  }
}

/** Returns a text that is equal for equal values of two traces. */
function formatIdentity(machineTrace, value) {
  return value < 0 ? machineTrace.getObject(value).name : machineTrace.valueTexts[machineTrace.rawValues[value]];
}

function getOwnVariables({ method, instructionIndex }) {
  return method.variables.filter(({ start, end }) => start <= instructionIndex && instructionIndex < end);
}

/** Returns the source variables that `cell` of `frame` holds. */
export function getCellVariables(frame, cell) {
  return (alignedVariables.get(frame) ?? getOwnVariables(frame)).filter((variable) => variable.cell === cell);
}
