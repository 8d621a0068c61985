// Describes the displayed phase of a collection.
import { h } from "common/dom.js";
import { formatBytes, t } from "common/page.js";
import { PHASES } from "stepper/session.js";

export function createCollectionDescription(session, heap, dispatch) {
  const { report, phase } = heap;
  const fullCollectionKind = heap.spaces.some((usage) => heap.getSpace(usage).policy === "FREE_LIST")
    ? "markSweep"
    : "full";
  const kind = report.tenuring ? "minor" : fullCollectionKind;
  const locations = heap.machineTrace.heap.objects.flatMap((object) =>
    object.locations.filter((location) => location.collection === heap.collection),
  );
  const values = {
    cause: t(`cause.${report.cause}`),
    copied: locations.filter((location) => !location.promotionReason).length,
    promoted: locations.filter((location) => location.promotionReason).length,
    before: formatBytes(report.before.used),
    after: formatBytes(report.after.used),
    threshold: report.tenuring?.threshold,
  };
  const phaseButtons = PHASES.map((name, index) =>
    h(
      "button",
      {
        "aria-pressed": String(name === phase),
        onclick: () => dispatch(() => session.showCollection(heap.collection, index)),
      },
      `${index + 1} ${t(`gc.${kind}.${name}.title`)}`,
    ),
  );
  return h(
    "div.description.collection",
    {},
    h(
      "div.bar",
      {},
      h("b", {}, `GC ${report.number} · ${t(`gc.${kind}`)}`),
      h("span.spacer"),
      h("div.button-group", {}, phaseButtons),
    ),
    t(`gc.${kind}.${phase}`, values),
    (phase === "mark" || phase === "move") && describeUnreachableSurvivor(heap),
  );
}

/** Explains the first of the program's objects that survives the collection although it is not strongly reachable. */
function describeUnreachableSurvivor(heap) {
  const unreachable = heap.objects.filter((object) => heap.isUnreachable(object));
  const survivor = unreachable.find(
    (object) => object.allocatedByApplication && heap.isExamined(object) && !heap.isGarbage(object),
  );
  if (!survivor) {
    return undefined;
  }
  const oldReferrers = new Map(
    unreachable.filter((object) => !heap.isExamined(object)).map((object) => [object, object]),
  );
  for (const [object, oldReferrer] of oldReferrers) {
    for (const { target } of heap.getEdges(object)) {
      oldReferrers.set(target, oldReferrers.get(target) ?? oldReferrer);
    }
  }
  const referrer = oldReferrers.get(survivor)?.name;
  return [
    " ",
    h("b", {}, t(referrer ? "gc.survivesByCard" : "gc.survivesUnreachable", { object: survivor.name, referrer })),
  ];
}
