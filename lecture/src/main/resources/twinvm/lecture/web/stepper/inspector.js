// The inspector of the selected object: its allocation site, its relocations and its path from a root.
import { h } from "common/dom.js";
import { formatBytes, formatNumber, formatRichMessage, t } from "common/page.js";
import { getEdgeLabel } from "stepper/heap-state.js";
import { getLine } from "stepper/machine-trace.js";
import { createContents } from "stepper/object-card.js";

const MAX_PATH_LENGTH = 6;
const MAX_EVENTS_AT_EACH_END = 3;

export function createInspector(session, heap, dispatch) {
  const object = heap.machineTrace.getObject(-session.selectedObjectId);
  const clearSelection = () => dispatch(() => Object.assign(session, { selectedObjectId: 0 }));
  return h(
    "section.panel.inspector",
    {},
    h(
      "header.bar",
      {},
      h("h2", {}, object.name),
      h("span.muted", {}, formatBytes(object.sizeBytes)),
      h("span.spacer"),
      h("button", { onclick: clearSelection, "aria-label": t("page.close") }, "✕"),
    ),
    h(
      "div.body",
      { "data-scroll": "inspector" },
      h("p.retainer", {}, describeRetention(heap, object)),
      heap.isAllocated(object) && createOutdatedScanNote(heap),
      h(
        "ol.history",
        {},
        describeHistory(session, heap, object, dispatch).map((event) => h("li", {}, event)),
      ),
      heap.isAllocated(object) && createContents(heap, object, Number.POSITIVE_INFINITY),
    ),
  );
}

/** Creates a note if the recorder has skipped a reachability scan at this position. */
export function createOutdatedScanNote(heap) {
  const position = heap.outdatedScanPosition;
  return (
    position !== undefined && h("p.muted.outdated", {}, t("object.outdated", { position: formatNumber(position) }))
  );
}

function describeRetention(heap, object) {
  if (!heap.isAllocated(object)) {
    return t(object.visiblePosition > heap.position ? "object.notAllocated" : "object.alreadyReclaimed");
  }
  if (heap.isUnreachable(object) || heap.isGarbage(object)) {
    const reference = [...heap.retainers.keys()].find((referrer) =>
      heap.getEdges(referrer).some(({ target, isWeak }) => isWeak && target === object),
    );
    return reference ? t("object.weaklyReachable", { reference: reference.name }) : t("object.garbage");
  }
  const path = [];
  let edge = heap.retainers.get(object);
  for (; edge?.object; edge = heap.retainers.get(edge.object)) {
    path.push(edge);
  }
  if (!edge) {
    return t(
      heap.machineTrace.steps[heap.position - 1]?.thrown === -object.id ? "object.thrown" : "object.noRecordedRoot",
    );
  }
  const names = path.toReversed().map((link) => `${link.object.name} ${getEdgeLabel(link)}`);
  const visibleNames =
    names.length > MAX_PATH_LENGTH ? names.toSpliced(MAX_PATH_LENGTH / 2, names.length - MAX_PATH_LENGTH, "…") : names;
  return formatRichMessage("object.retainedBy", {
    path: h("b", {}, [[edge.root.holder, edge.root.getName()].filter(Boolean).join(", "), ...visibleNames].join(" → ")),
  });
}

function describeHistory(session, heap, object, dispatch) {
  const createLink = (text, navigate) => h("a", { onclick: () => dispatch(navigate) }, text);
  const createCollectionLink = (index) =>
    createLink(`GC ${heap.machineTrace.heap.collections[index].report.number}`, () => session.showCollection(index, 0));
  const [first, ...locations] = heap.getLocations(object);
  const events = locations.map((location, index) => {
    const previous = locations[index - 1] ?? first;
    const relocationKey = location.space === previous.space ? "object.compacted" : "object.copied";
    const values = {
      collection: createCollectionLink(location.collection),
      space: t(`space.${location.space}`),
      age: location.age,
      ageBefore: previous.age,
    };
    return [
      formatRichMessage(
        location.promotionReason ? `object.promoted.${location.promotionReason}` : relocationKey,
        values,
      ),
      location.promotionReason === "AGE" && describeThreshold(heap, location.collection, createCollectionLink),
    ];
  });
  const isReclaimed = !heap.isAllocated(object) && object.visiblePosition <= heap.position;
  return [
    describeAllocation(session, object, t(`space.${first.space}`), createLink),
    ...foldEvents(events, (index) => locations[index].promotionReason),
    ...(isReclaimed
      ? [formatRichMessage("object.reclaimed", { collection: createCollectionLink(object.reclaimedIn) })]
      : []),
  ];
}

/** Folds each long run of events in the middle of the history, except for those that satisfy `isPromotion`. */
function foldEvents(events, isPromotion) {
  const isFoldable = (index) =>
    index >= MAX_EVENTS_AT_EACH_END && index < events.length - MAX_EVENTS_AT_EACH_END && !isPromotion(index);
  const runs = [];
  for (const [index, event] of events.entries()) {
    if (isFoldable(index) && isFoldable(index - 1)) {
      runs.at(-1).push(event);
    } else {
      runs.push([event]);
    }
  }
  const createFold = (run) =>
    h(
      "details",
      {},
      h("summary", {}, t("page.more", { count: run.length })),
      run.map((event) => h("div", {}, event)),
    );
  return runs.map((run) => (run.length > 1 ? createFold(run) : run));
}

/** Explains the tenuring threshold that applied to `collection`, if the survivors' size had determined it. */
function describeThreshold(heap, collection, createCollectionLink) {
  const { collections } = heap.machineTrace.heap;
  const index = collections.findLastIndex(
    ({ report }, other) => other < collection && report.tenuring && !report.tenuring.promotionFailed,
  );
  if (index < 0) {
    return undefined;
  }
  const { bytesByAge, desiredSurvivorBytes, threshold } = collections[index].report.tenuring;
  const survivorBytes = bytesByAge.slice(0, threshold + 1).reduce((sum, bytes) => sum + bytes, 0);
  return (
    survivorBytes > desiredSurvivorBytes && [
      " ",
      formatRichMessage("object.thresholdLowered", {
        collection: createCollectionLink(index),
        threshold,
        size: formatBytes(survivorBytes),
        target: formatBytes(desiredSurvivorBytes),
      }),
    ]
  );
}

function describeAllocation(session, object, space, createLink) {
  const step = session.selectedTrace.steps[object.allocation?.step];
  if (!step) {
    return t("object.allocatedEarlier", { space });
  }
  const line = getLine(step.frame);
  const site = createLink(step.frame.method.name + (line < 0 ? "" : `:${line}`), () =>
    session.seekAfterStep(step.position),
  );
  return formatRichMessage(object.allocation.byLibrary ? "object.allocatedByLibrary" : "object.allocated", {
    space,
    site,
  });
}
