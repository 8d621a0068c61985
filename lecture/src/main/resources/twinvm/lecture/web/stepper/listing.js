// A scrollable list of source lines or instructions. The rows are created once; a step changes only their CSS classes.
import { h, scrollRowIntoView, setChildren } from "common/dom.js";
import { t } from "common/page.js";

function moveFocus(event) {
  const row = event.target.parentElement;
  const neighbor = { ArrowUp: row.previousElementSibling, ArrowDown: row.nextElementSibling }[event.key];
  if (neighbor) {
    neighbor.querySelector(".margin")?.focus();
    event.preventDefault();
  }
}

export class Listing {
  element = h("div.listing");
  markedRows = [];

  /** A click in the margin calls `toggleBreakpoint` with the row's key. */
  constructor(toggleBreakpoint) {
    this.toggleBreakpoint = toggleBreakpoint;
  }

  /**
   * Replaces the rows with the result of `createRows`, unless `contentKey` is unchanged. A row has a label, content and
   * a key.
   */
  setRows(contentKey, createRows, footer) {
    if (contentKey !== this.contentKey) {
      this.contentKey = contentKey;
      const rows = createRows();
      this.rows = rows.map(({ label, content, key }) =>
        h(
          "div.row",
          {},
          h(
            "span.margin",
            {
              role: "button",
              tabindex: -1,
              title: t("controls.breakpoint"),
              onkeydown: moveFocus,
              onclick: () => this.toggleBreakpoint(key),
            },
            label,
          ),
          content,
        ),
      );
      this.indexes = new Map(rows.map(({ key }, index) => [key, index]));
      setChildren(this.element, this.rows, footer);
    }
  }

  /**
   * Marks the rows by index: those just executed, the next, the related ones, and those whose key is in `breakpoints`.
   */
  markRows({ done, next, related = [], breakpoints }) {
    for (const row of this.markedRows) {
      row.className = "row";
    }
    const breakpointIndexes = [...breakpoints].map((key) => this.indexes.get(key));
    const marks = { done, next: [next], related, breakpoint: breakpointIndexes };
    this.markedRows = Object.entries(marks).flatMap(([name, indexes]) => {
      const rows = indexes.map((index) => this.rows[index]).filter(Boolean);
      for (const row of rows) {
        row.classList.add(name);
      }
      return rows;
    });
    // The listing is one tab stop; the arrow keys move between its rows.
    this.tabStop?.setAttribute("tabindex", -1);
    this.tabStop = (this.rows[next] ?? this.rows[0])?.firstChild;
    this.tabStop?.setAttribute("tabindex", 0);
    const previousRows = this.focusedRows;
    this.focusedRows = [done.at(-1), next].map((index) => this.rows[index]).filter(Boolean);
    this.hasMoved = this.focusedRows.some((row, index) => row !== previousRows?.[index]);
  }

  /** Requires that the element is attached to the document. */
  scrollToFocus() {
    // Setting a breakpoint must not scroll away from its row.
    if (!this.hasMoved && this.element.contains(document.activeElement)) {
      return;
    }
    for (const row of this.focusedRows) {
      scrollRowIntoView(this.element, row);
    }
  }
}
