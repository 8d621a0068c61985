// The heap view: the roots on the left, the heap spaces on the right, and arrows for references.
import { h, patchChildren, scrollRowIntoView } from "common/dom.js";
import { formatBytes, t } from "common/page.js";
import { createArrowLayer, renderArrows } from "stepper/arrows.js";
import { createAreaGauges, createSpaceGauge } from "stepper/gauges.js";
import { getEdgeLabel } from "stepper/heap-state.js";
import { createOutdatedScanNote } from "stepper/inspector.js";
import { createObjectCard, createOmittedTargetMarker } from "stepper/object-card.js";
import { isValueType } from "stepper/values.js";

const MAX_ROOTS = 16;
const MAX_EXPANDED_COUNT = 200;
const ROOTS_KEY = "roots";

/** A card with more targets than this labels them with its name, and has arrows only to the first few. */
const MAX_ARROWS_PER_CARD = 4;
const LABELED_ARROW_COUNT = 2;

/**
 * The view uses the first level that fits. The last is for a view that has to scroll anyway. `cards` is the limit for
 * each space, and `fields` for each card. With `allowsOverflow`, trailing spaces without cards need not fit.
 */
const DETAIL_LEVELS = [
  { cards: 48, fields: 16 },
  { cards: 32, fields: 8 },
  { cards: 32, fields: 4 },
  { cards: 24, fields: 2 },
  { cards: 16, fields: 2 },
  { cards: 12, fields: 2, allowsOverflow: true },
  { cards: 8, fields: 2, allowsOverflow: true },
  { cards: 5, fields: 2, allowsOverflow: true },
  { cards: 12, fields: 4 },
];
const EXPANDED_DETAIL = { cards: 32, fields: 4 };

/** The ids of the spaces, and ROOTS_KEY, whose elided part the user has opened. */
const expandedKeys = new Set();

/** The index in DETAIL_LEVELS of the last render, and the measurements for which it was chosen. */
let lastFit = { level: 0, measurements: "" };
let revealedObjectId = 0;
const MOVE_MILLISECONDS = 600;

/**
 * Renders the heap into `element`, which must be attached to the document, because the detail level depends on its
 * size.
 */
export function renderHeap(element, session, heap, previousLocations) {
  const isVisible = (object) =>
    heap.isAllocated(object) &&
    (session.showLibrary || object.id === session.selectedObjectId || !isHidden(heap, object));
  const objectsBySpace = Map.groupBy(heap.objects.filter(isVisible), (object) => heap.getLocation(object).space);
  const toggleExpansion = (key) => {
    if (!expandedKeys.delete(key)) {
      expandedKeys.add(key);
    }
    renderHeap(element, session, heap, new Map());
    element.querySelector(`[data-action="expand-${key}"]`)?.focus({ preventScroll: true });
  };
  const createToggle = (key, omittedCount) => createExpansionToggle(key, omittedCount, toggleExpansion);
  const roots = createRootsColumn(heap, isVisible, createToggle);
  const rows = groupSpacesIntoRows(heap, objectsBySpace);
  const ranks = rankObjects(session, heap);
  const rankedBySpace = new Map(
    [...objectsBySpace].map(([space, objects]) => [space, objects.toSorted((a, b) => ranks[a.id] - ranks[b.id])]),
  );
  const keepChildren = { "data-keep-children": true };
  const content = h("div.heap-content", {}, roots, h("div.spaces", keepChildren), createArrowLayer(keepChildren));
  patchChildren(element, h("div.heap-scroller", {}, content), createAreaGauges(heap));
  const scroller = element.firstChild;
  const { scrollTop } = scroller;
  for (const animation of scroller.getAnimations({ subtree: true })) {
    animation.cancel();
  }

  const renderSpaces = (detail) => {
    const selectObjects = (space) =>
      (rankedBySpace.get(space) ?? [])
        .slice(0, expandedKeys.has(space) ? MAX_EXPANDED_COUNT : detail.cards)
        .sort((a, b) => a.id - b.id);
    const links = planLinks(session, heap, [...rankedBySpace.keys()].flatMap(selectObjects), isVisible);
    const createSpace = (usage) => {
      const objects = objectsBySpace.get(usage.space) ?? [];
      const cards = selectObjects(usage.space).map((object) =>
        createObjectCard(session, heap, object, detail.fields, links.get(object)),
      );
      return createSpaceElement(heap, usage, objects, [
        cards,
        createToggle(usage.space, objects.length - cards.length),
      ]);
    };
    patchChildren(
      scroller.querySelector(".spaces"),
      rows.map((row) => (row.length > 1 ? h("div.semispaces", {}, row.map(createSpace)) : createSpace(row[0]))),
    );
  };
  if (expandedKeys.size > 0) {
    renderSpaces(EXPANDED_DETAIL);
  } else {
    renderBestFit(scroller, renderSpaces);
  }
  markRootsOfOmittedObjects(scroller);
  const arrows = renderArrows(scroller.firstChild, session.selectedObjectId);
  scroller.scrollTop = scrollTop;
  const selectedCard = scroller.querySelector(".object.selected");
  if (selectedCard && session.selectedObjectId !== revealedObjectId) {
    scrollRowIntoView(scroller, selectedCard);
  }
  revealedObjectId = session.selectedObjectId;
  if (session.collectionPlayback) {
    animateRelocations(previousLocations, arrows);
  }
}

/**
 * Calls `renderSpaces` until it has rendered the first level that fits `scroller`. Each attempt costs a layout,
 * so the search starts at the last level, and tries an earlier one only if the measurements have changed.
 */
function renderBestFit(scroller, renderSpaces) {
  const [roots, spaces] = scroller.firstChild.children;
  const tryLevel = (index) => {
    renderSpaces(DETAIL_LEVELS[index]);
    const lastOccupied = [...spaces.querySelectorAll(".space:not(.empty, .boot) .objects")].at(-1);
    const lastBox = (DETAIL_LEVELS[index].allowsOverflow && lastOccupied) || scroller.firstChild;
    return (
      index === DETAIL_LEVELS.length - 1 ||
      lastBox.getBoundingClientRect().bottom - scroller.firstChild.getBoundingClientRect().top <=
        scroller.clientHeight + 1 ||
      spaces.offsetHeight <= roots.offsetHeight
    );
  };
  const measure = () =>
    [scroller, ...spaces.querySelectorAll(".objects")].map((box) => `${box.offsetWidth}x${box.offsetHeight}`).join();
  let { level } = lastFit;
  if (!tryLevel(level)) {
    do {
      level++;
    } while (!tryLevel(level));
  } else if (measure() !== lastFit.measurements) {
    while (level > 0 && tryLevel(level - 1)) {
      level--;
    }
    if (level > 0) {
      renderSpaces(DETAIL_LEVELS[level]);
    }
  }
  lastFit = { level, measurements: measure() };
}

/**
 * Maps each of `drawnObjects` to the edges that get an arrow, the labels of the referrers that stand in for arrows, and
 * whether it refers to an elided object, so that a long list does not appear to end.
 */
function planLinks(session, heap, drawnObjects, isVisible) {
  const links = new Map(drawnObjects.map((object) => [object, { arrowEdges: [], referrerLabels: [] }]));
  for (const [object, link] of links) {
    const edges = heap.getEdges(object);
    const drawnEdges = edges.filter(({ target }) => links.has(target));
    const firstEdges = [...Map.groupBy(drawnEdges, ({ target }) => target).values()].map(([edge]) => edge);
    const isLabeled = firstEdges.length > MAX_ARROWS_PER_CARD;
    link.hasOmittedTarget = edges.some(({ target }) => !links.has(target) && isVisible(target));
    link.arrowEdges = firstEdges.filter(
      ({ target }, index) => !isLabeled || index < LABELED_ARROW_COUNT || target.id === session.selectedObjectId,
    );
    for (const edge of isLabeled ? firstEdges : []) {
      links.get(edge.target).referrerLabels.push(`${object.name} ${getEdgeLabel(edge)}`);
    }
  }
  return links;
}

function markRootsOfOmittedObjects(scroller) {
  const drawnIds = new Set([...scroller.querySelectorAll(".object")].map((card) => card.dataset.reference));
  for (const root of scroller.querySelectorAll(".root")) {
    if (!drawnIds.has(root.dataset.to)) {
      root.append(createOmittedTargetMarker());
    }
  }
}

function createExpansionToggle(key, omittedCount, toggleExpansion) {
  const isExpanded = expandedKeys.has(key);
  const labels = [omittedCount > 0 && t("page.more", { count: omittedCount }), isExpanded && t("heap.showFewer")];
  return (
    labels.some(Boolean) &&
    h(
      "button.more",
      { "data-action": `expand-${key}`, "aria-expanded": String(isExpanded), onclick: () => toggleExpansion(key) },
      labels.filter(Boolean).join(" · "),
    )
  );
}

/** Returns the usages in display order. Semispaces share a row, and the boot space is omitted if it shows no object. */
function groupSpacesIntoRows(heap, objectsBySpace) {
  const spaces = heap.machineTrace.spaces.filter(
    (space) => space.generation !== "BOOT" || objectsBySpace.has(space.id),
  );
  const rows = Map.groupBy(spaces, (space) => (space.policy === "SEMISPACE" ? space.generation : space));
  return [...rows.values()].map((row) => row.map(({ id }) => heap.spaces.find((usage) => usage.space === id)));
}

/**
 * Whether a library object has no card: it is unreachable, its referrer shows it inline, or it is main's empty argument
 * array.
 */
function isHidden(heap, object) {
  if (object.allocatedByApplication) {
    return false;
  }
  const retainer = heap.retainers.get(object);
  const isEmptyMainArguments =
    object.name === "String[]#1" && !object.allocation && heap.getContents(object).length === 0;
  const isRooted = retainer?.root && !retainer.root.isHidden;
  const isRetainedByLibrary = retainer?.root && !isRooted;
  return !retainer || isRetainedByLibrary || isEmptyMainArguments || (!isRooted && isValueType(object));
}

function createRootsColumn(heap, isVisible, createToggle) {
  const allRoots = heap.roots.filter((root) => isVisible(root.object));
  // Omit the middle, so that deep recursion does not displace main's variables and the statics, which come last.
  const count = expandedKeys.has(ROOTS_KEY) ? MAX_EXPANDED_COUNT : MAX_ROOTS;
  const hiddenCount = allRoots.length - count;
  const visible = hiddenCount > 0 ? allRoots.toSpliced(count / 2, hiddenCount) : allRoots;
  const groups = [...Map.groupBy(visible, (root) => root.group).values()].map((roots) =>
    h(
      "div.holder",
      {},
      h("code.name", {}, addLineBreakOpportunities(roots[0].holder)),
      roots.map((root) =>
        h(
          "div.root",
          { "data-to": root.object.id, "data-reference": root.object.id, "data-trace": heap.machineTrace.index },
          h("span", {}, root.getName() || t("heap.root.unnamed")),
          h("span.muted", {}, addLineBreakOpportunities(root.object.name)),
        ),
      ),
    ),
  );
  return h(
    "div.roots",
    { class: { scanned: heap.phase === "mark" } },
    h("h3", {}, t("heap.roots")),
    groups,
    createToggle(ROOTS_KEY, hiddenCount),
    createOutdatedScanNote(heap),
  );
}

function addLineBreakOpportunities(name) {
  return name.split(/(?<=\.)|(?=#)/).map((part) => [part, h("wbr")]);
}

/** `heap.spaces` lists the from-space before the to-space. */
function createSpaceElement(heap, usage, objects, children) {
  // During the move phase, `used` still includes the objects whose cards have left.
  const libraryBytes =
    heap.phase === "move" ? 0 : usage.used - objects.reduce((sum, object) => sum + object.sizeBytes, 0);
  const fromSpace = heap.spaces.find((other) => heap.getSpace(other).policy === "SEMISPACE");
  const role = heap.getSpace(usage).policy === "SEMISPACE" && (usage.space === fromSpace.space ? "from" : "to");
  const boot = heap.getSpace(usage).generation === "BOOT";
  return h(
    "div.space",
    { "data-space": usage.space, class: { boot, empty: objects.length === 0 } },
    h(
      "div.bar",
      {},
      h("h3", {}, t(`space.${usage.space}`)),
      role && h("span.tag", {}, role),
      h("span.spacer"),
      !boot && [
        libraryBytes > 0 && !role && h("span.muted", {}, t("heap.libraryBytes", { size: formatBytes(libraryBytes) })),
        h("span.used", {}, `${formatBytes(usage.used)} / ${formatBytes(usage.capacity)}`),
      ],
    ),
    !boot && createSpaceGauge(heap, usage),
    h("div.objects", {}, children),
  );
}

/**
 * Returns the ranks by object id; a lower rank is drawn first. The selected object and the objects that this step has
 * added come first, then the reachable ones, then the garbage. An object ranks after its retainer, so that what is drawn
 * is connected, and after its earlier siblings, so that a large collection does not displace what its members refer to.
 */
function rankObjects(session, heap) {
  const objectCount = heap.machineTrace.heap.objects.length;
  const ranks = new Float64Array(objectCount + 1);
  const childCounts = new Uint32Array(objectCount + 1);
  for (const object of heap.objects) {
    ranks[object.id] = 2 * objectCount - object.id;
  }
  for (const [object, { object: parent }] of heap.retainers) {
    ranks[object.id] = parent ? ranks[parent.id] + ++childCounts[parent.id] : 0;
  }
  for (const object of heap.objects.filter(({ visiblePosition }) => visiblePosition === heap.position)) {
    ranks[object.id] = -1;
  }
  ranks[session.selectedObjectId] = -2;
  return ranks;
}

/** Returns the space and the bounds of each card by object id, for the next call of {@link renderHeap}. */
export function getCardLocations() {
  const cards = [...document.querySelectorAll(".object")];
  return new Map(
    cards.map((card) => [
      card.dataset.reference,
      { card, space: card.closest(".space").dataset.space, bounds: card.getBoundingClientRect() },
    ]),
  );
}

/** Animates each card whose object the collection has moved to another space. */
function animateRelocations(previousLocations, arrows) {
  const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : MOVE_MILLISECONDS;
  for (const [objectId, { card, space, bounds }] of getCardLocations()) {
    const previous = previousLocations.get(objectId);
    if (previous && previous.space !== space) {
      const translate = [`${previous.bounds.x - bounds.x}px ${previous.bounds.y - bounds.y}px`, "0 0"];
      card.animate({ translate }, { duration, easing: "ease-in-out" });
      arrows.animate({ opacity: [0, 0, 0, 1] }, duration);
    }
  }
}
