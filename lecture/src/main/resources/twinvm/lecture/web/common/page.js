// Shared by all pages: the embedded payload, message formatting, language and theme.
import { createButtonGroup, h } from "common/dom.js";

const compressed = await fetch(`data:;base64,${document.getElementById("data").textContent}`);
const payload = await new Response(compressed.body.pipeThrough(new DecompressionStream("gzip"))).json();
const root = document.documentElement;

export const data = payload.data;

/** The number of accent colors that theme.css defines. */
const PALETTE_SIZE = 5;

/** Returns the index of the accent color of a registered machine, or -1 for any other `machineName`. */
export function getPaletteIndex(machineName) {
  return payload.machineNames.indexOf(machineName) % PALETTE_SIZE;
}

/** Returns the parameters in the URL fragment. */
export function getUrlParameters() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Applies the URL parameters `lang` and `theme`, if present. */
export function applyUrlAppearance() {
  const parameters = getUrlParameters();
  root.lang = Object.hasOwn(payload.messages, parameters.get("lang")) ? parameters.get("lang") : root.lang;
  const dark = parameters.has("theme")
    ? parameters.get("theme") === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "dark" : "light";
}

export function getAppearance() {
  return { lang: root.lang, theme: root.dataset.theme };
}

/** Creates the language and theme buttons, which call `onChange` after a change. */
export function createAppearanceButtons(onChange) {
  const languages = Object.keys(payload.messages).map((code) => [code, payload.messages[code]["language.name"]]);
  const toggleTheme = () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    onChange();
  };
  return [
    createButtonGroup("lang", languages, root.lang, (code) => {
      root.lang = code;
      onChange();
    }),
    h(
      "button",
      { "data-action": "theme", title: t("page.theme"), "aria-label": t("page.theme"), onclick: toggleTheme },
      "◐",
    ),
  ];
}

/** Returns the parts of message `key`, with each {name} replaced by `values[name]`, which may be an element. */
export function formatRichMessage(key, values = {}) {
  const messages = payload.messages[root.lang];
  const template = (values.count === 1 && messages[`${key}.one`]) || messages[key];
  if (template === undefined) {
    throw new Error(`Missing message key ${key} for language ${root.lang}`);
  }
  return template.split(/\{(\w+)\}/).map((part, index) => {
    const value = index % 2 === 0 ? part : values[part];
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

/** Translates message `key` to plain text. */
export function t(key, values) {
  return formatRichMessage(key, values).join("");
}

const NUMBER_FORMAT = new Intl.NumberFormat("en");

export function formatNumber(value) {
  return NUMBER_FORMAT.format(value);
}

export function formatBytes(count) {
  const units = ["B", "KB", "MB", "GB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1, count)) / 10));
  const amount = count / 1024 ** power;
  return `${formatNumber(Number(amount.toFixed(amount < 100 ? 1 : 0)))} ${units[power]}`;
}
