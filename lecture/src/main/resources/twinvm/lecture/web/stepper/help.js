// The opcode tooltip, and the help dialog with the keys, the legend and the opcodes of this trace.
import { h, setChildren } from "common/dom.js";
import { t } from "common/page.js";
import { ACTIONS } from "stepper/actions.js";
import { formatOpcodeHelp } from "stepper/opcode-help.js";

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→" };

function createOpcodeHelp(machineTrace, mnemonic) {
  const opcode = machineTrace.opcodes[mnemonic];
  return [
    h("div.bar", {}, h("code.mnemonic", {}, mnemonic), h("code.muted", {}, opcode.meaning)),
    formatOpcodeHelp(opcode),
  ];
}

/** Creates the tooltip for the mnemonic under the pointer. */
export function createOpcodeTooltip(session) {
  const tooltip = h("div.panel.tooltip", { role: "tooltip", hidden: true });
  document.addEventListener("pointerover", ({ target }) => {
    tooltip.hidden = !target.dataset?.opcode;
    if (!tooltip.hidden) {
      const machineTrace = session.findTrace(target.closest("[data-machine]").dataset.machine);
      setChildren(tooltip, createOpcodeHelp(machineTrace, target.dataset.opcode));
      const { left, bottom } = target.getBoundingClientRect();
      Object.assign(tooltip.style, {
        left: `${Math.max(0, Math.min(left, innerWidth - tooltip.offsetWidth - 8))}px`,
        top: `${bottom + 4}px`,
      });
    }
  });
  return tooltip;
}

function formatLegend(session) {
  const [reference, aligned] = session.machineTraces.map(({ machine }) => t(`machine.${machine.name}.adjective`));
  const sentences = [
    t("keys.legend.listing"),
    aligned && t("keys.legend.group", { reference, aligned }),
    t("keys.legend.frames"),
  ];
  return sentences.filter(Boolean).join(t("page.sentenceSeparator"));
}

export function openHelpDialog(session) {
  const keys = [
    ...ACTIONS.map((action) => [KEY_NAMES[action.keys[0]] ?? action.keys[0], t(`action.${action.name}`)]),
    ...[
      ["Shift", "keys.shift"],
      ["Space", "action.play"],
      ["Tab ↑ ↓ Enter", "keys.focus"],
      ["1 2 3 4", "keys.view"],
      ["l", "keys.unit"],
      ["v", "keys.stepTarget"],
      ["?", "keys.help"],
    ].map(([key, message]) => [key, t(message)]),
  ];
  const opcodes = session.machineTraces.map((machineTrace) => {
    const mnemonics = new Set(
      machineTrace.methods.flatMap((method) => method.instructions.map(({ mnemonic }) => mnemonic)),
    );
    return h(
      `div.${machineTrace.paletteClass}`,
      {},
      h("h3", {}, t("keys.opcodes", { machine: t(`machine.${machineTrace.machine.name}`) })),
      [...mnemonics].sort().map((mnemonic) => h("div.opcode", {}, createOpcodeHelp(machineTrace, mnemonic))),
    );
  });
  const dialog = h(
    "dialog.panel",
    { onclose: () => dialog.remove() },
    h(
      "form.bar",
      { method: "dialog" },
      h("h2", {}, t("keys.title")),
      h("span.spacer"),
      h("button", {}, t("page.close")),
    ),
    h(
      "div.columns",
      {},
      h(
        "div",
        {},
        h(
          "table",
          {},
          keys.map(([key, meaning]) => h("tr", {}, h("td", {}, h("kbd", {}, key)), h("td", {}, meaning))),
        ),
        h("p", {}, formatLegend(session)),
      ),
      opcodes,
    ),
  );
  document.body.appendChild(dialog).showModal();
}
