// The left column: the source listing, and the program's output below it.
import { h, setChildren } from "common/dom.js";
import { t } from "common/page.js";
import { countChangesAt } from "stepper/history-search.js";
import { Listing } from "stepper/listing.js";
import { getLine } from "stepper/machine-trace.js";
import { createLineKey } from "stepper/session.js";

const MAX_OUTPUT_CHUNKS = 200;
const MAX_CHUNK_LENGTH = 8000;
const KEYWORDS =
  "abstract|assert|boolean|break|byte|case|catch|char|class|continue|default|do|double|else|enum|extends|false|final|finally|" +
  "float|for|if|implements|import|instanceof|int|interface|long|native|new|null|package|private|protected|public|record|" +
  "return|short|static|super|switch|synchronized|this|throw|throws|true|try|var|void|volatile|while";
const TOKEN = new RegExp(
  String.raw`(?<comment>//.*|/\*.*|^\s*\*(?:[ /].*)?$)|(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?<keyword>\b(?:${KEYWORDS})\b)|\w+|[^]`,
  "g",
);

export class SourceView {
  heading = h("header.bar");

  constructor(session, dispatch) {
    this.session = session;
    this.listing = new Listing((key) => dispatch(() => session.toggleLineBreakpoint(key)));
    this.element = h("section.panel.source", {}, this.heading, this.listing.element);
  }

  render() {
    const { session } = this;
    const machineTrace = session.selectedTrace;
    const frame = machineTrace.getDisplayedFrame(session.position);
    const sourceIndex = frame.method.sourceIndex;
    const source = session.trace.sources[sourceIndex];
    setChildren(this.heading, h("h2", {}, t("source.title")), h("span.muted", {}, source?.name ?? frame.method.owner));
    const createRows = () =>
      (source?.lines ?? []).map((line, index) => ({
        label: index + 1,
        content: highlightSyntax(line),
        key: createLineKey(sourceIndex, index + 1),
      }));
    this.listing.setRows(source ?? t("source.missing"), createRows, !source && h("p.muted", {}, t("source.missing")));
    const latestStep = session.getLatestSteps(machineTrace).at(-1);
    const next = session.position < machineTrace.length ? getLine(frame) - 1 : undefined;
    const isSameMethod = latestStep?.frame.method === frame.method && !session.collectionPlayback;
    this.listing.markRows({
      done: [isSameMethod ? getLine(latestStep.frame) - 1 : next],
      next,
      breakpoints: session.breakpoints,
    });
  }
}

/** The column is narrow, so indentation is halved and long lines wrap with a hanging indent. */
function highlightSyntax(line) {
  const text = line.trimStart();
  const indent = line.slice(0, line.length - text.length).replaceAll("\t", "    ").length / 2;
  const tokens = [...text.matchAll(TOKEN)].map((token) => {
    const kind = Object.keys(token.groups).find((name) => token.groups[name]);
    return kind ? h(`span.${kind}`, {}, token[0]) : token[0];
  });
  return h("span.text", { style: `padding-left: ${indent + 2}ch` }, tokens);
}

export function createOutputPanel(session) {
  const { output } = session.selectedTrace;
  const end = countChangesAt(output, session.position);
  const chunks = output.slice(Math.max(0, end - MAX_OUTPUT_CHUNKS), end);
  const chunkElements = chunks.map((chunk) =>
    h("span", { class: { error: chunk.error } }, chunk.text.slice(-MAX_CHUNK_LENGTH)),
  );
  return h(
    "section.panel.output",
    {},
    h("header.bar", {}, h("h2", {}, t("source.output"))),
    h("div.tail", {}, h("pre", {}, chunkElements)),
  );
}
