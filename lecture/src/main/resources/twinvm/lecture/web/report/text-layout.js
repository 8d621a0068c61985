// Text measurement and line breaking for SVG, which does not wrap text itself.

export const FONT_SIZE = 14;
export const LINE_HEIGHT = 18;

/** After a space, a separator or a Chinese character, and between the words of a camel-case name. */
const BREAK_OPPORTUNITY = /(?<=[\s,;/(_$，。；：、-])|(?<=\.)(?=\D)|(?=\p{Script=Han})|(?<=\p{Ll})(?=\p{Lu})/u;

const context = document.createElement("canvas").getContext("2d");

/** Returns the width in pixels of the longest line of `text`. */
export function measureText(text, fontSize = FONT_SIZE) {
  context.font = `${fontSize}px sans-serif`;
  return Math.max(...text.split("\n").map((line) => Math.ceil(context.measureText(line).width)));
}

/** Breaks `text` into lines of at most `maxWidth` pixels. No character is dropped. */
export function wrapText(text, maxWidth, fontSize = FONT_SIZE) {
  const fits = (line) => measureText(line.trimEnd(), fontSize) <= maxWidth;
  const lines = [""];
  for (const unit of text.split(BREAK_OPPORTUNITY).flatMap((word) => (fits(word) ? [word] : [...word]))) {
    lines.push(fits(lines.at(-1) + unit) ? lines.pop() + unit : unit);
  }
  return lines;
}
