// Formats the help text of an opcode. twinvm.lecture.stepper.OpcodeDescription derives its input from the opcode table.
import { t } from "common/page.js";

/** Joins the messages for the opcode's family, its operand type and its variants. */
export function formatOpcodeHelp(opcode) {
  const sentences = [
    t(`help.${opcode.family}`, opcode),
    opcode.type && t("variant.type", opcode),
    ...opcode.variants.map((variant) => t(`variant.${variant}`)),
  ];
  return sentences.filter(Boolean).join(t("page.sentenceSeparator"));
}
