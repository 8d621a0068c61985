// A method's bytecode beside its translated code, with the execution count of each instruction.
import { h } from "common/dom.js";
import { data, formatNumber, getAppearance } from "common/page.js";

/** `bytecodeCounts` or `translatedCounts` is undefined if that form of the method was never executed. */
export function createAlignedListing(listing, bytecodeCounts, translatedCounts) {
  const bytecode = listing.bytecode.instructions;
  const translated = listing.code.instructions;
  const remarks = listing.code.remarks.map((remark) => data.remarkTranslations[getAppearance().lang][remark]);
  const translatedByOrigin = Map.groupBy(translated, (instruction) => instruction.origin);

  const createRows = (instruction, index) => {
    if (bytecode.length === 0) {
      return h("tr", {}, createBlankCells(), createCells(instruction, translatedCounts));
    }
    const remark = [h("td", { colspan: 2 }), h("td.remark.muted", { title: remarks[index] }, remarks[index])];
    const results = translatedByOrigin.get(index)?.map((result) => createCells(result, translatedCounts)) ?? [remark];
    return results.map((cells, rowIndex) =>
      h("tr", {}, rowIndex === 0 ? createCells(instruction, bytecodeCounts) : createBlankCells(), cells),
    );
  };
  const createSourceRow = ({ line }) =>
    h("tr.source", {}, h("td", { colspan: 6 }, `${line}  ${listing.source[line - 1]?.trim() ?? ""}`));
  const instructions = bytecode.length > 0 ? bytecode : translated;
  return h(
    "table.listing",
    {},
    h(
      "colgroup",
      {},
      ["count", "address", "bytecode", "count", "address", "translated"].map((name) => h(`col.${name}`)),
    ),
    instructions.map((instruction, index) => [
      instruction.line >= 0 && instruction.line !== instructions[index - 1]?.line && createSourceRow(instruction),
      createRows(instruction, index),
    ]),
  );
}

function createCells(instruction, counts) {
  const executionCount = counts?.executions[instruction.offset] ?? 0;
  const fraction = executionCount / Math.max(1, ...Object.values(counts?.executions ?? {}));
  return [
    h("td.count", { style: `--bar-width: ${100 * fraction}%` }, formatNumber(executionCount)),
    h("td.address.muted", {}, instruction.address.trim()),
    h("td", { title: instruction.text }, instruction.text),
  ];
}

function createBlankCells() {
  return h("td", { colspan: 3 });
}
