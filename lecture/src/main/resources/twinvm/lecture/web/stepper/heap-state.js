// The heap at one position, or in one phase of a collection: its objects, their locations and their retainers.
import { t } from "common/page.js";
import { findLatestChange } from "stepper/history-search.js";
import { formatVariableNames, getRootCells, iterateFrames, NONE } from "stepper/machine-trace.js";
import { PHASES } from "stepper/session.js";
import { formatCellName } from "stepper/values.js";

export class HeapState {
  constructor(session) {
    const { selectedTrace: machineTrace, position, collectionPlayback: playback } = session;
    this.machineTrace = machineTrace;
    this.position = position;
    this.phase = playback && PHASES[playback.phase];
    this.collection = playback?.collection;
    this.report = playback && machineTrace.heap.collections[playback.collection].report;
    const completedCount = playback?.collection ?? session.countCompletedCollections();

    /** The number of collections that have relocated their survivors, and that have reclaimed their garbage. */
    this.relocatedCount = completedCount + (this.phase === "move" || this.phase === "done" ? 1 : 0);
    this.reclaimedCount = completedCount + (this.phase === "done" ? 1 : 0);

    this.objects = machineTrace.heap.objects.filter((object) => this.isAllocated(object));
    this.roots = [...this.iterateFrameRoots(), ...this.iterateStaticRoots()].filter(
      ({ object }) => this.isAllocated(object) && !this.isUnreachable(object),
    );
    this.libraryEdges = this.findLibraryEdges();
    this.retainers = this.findRetainers();
  }

  isAllocated(object) {
    return (
      object.visiblePosition <= this.position &&
      (object.reclaimedIn === NONE || object.reclaimedIn >= this.reclaimedCount)
    );
  }

  /** Returns the locations of `object` so far. The last is the current one. */
  getLocations(object) {
    return object.locations.filter((location) => location.collection < this.relocatedCount);
  }

  getLocation(object) {
    return object.locations.findLast((location) => location.collection < this.relocatedCount);
  }

  isGarbage(object) {
    if (this.phase && this.phase !== "start" && this.phase !== "done" && this.isExamined(object)) {
      return object.reclaimedIn === this.collection;
    }
    return this.isUnreachable(object);
  }

  isUnreachable(object) {
    return object.unreachablePosition !== NONE && object.unreachablePosition <= this.position;
  }

  /** Whether the displayed collection decides if `object` survives. A minor one examines only the young generation. */
  isExamined(object) {
    const location = object.locations.findLast(({ collection }) => collection < this.collection);
    return !this.report.tenuring || this.getSpace(location).generation === "YOUNG";
  }

  /** The position of the last reachability scan if a later one is outstanding, and otherwise undefined. */
  get outdatedScanPosition() {
    const scan = findLatestChange(this.machineTrace.heap.scans, this.position);
    return scan?.current === false ? scan.position - 1 : undefined;
  }

  /** The usage of the data areas outside the heap. */
  get areas() {
    const position = this.position + (this.phase === "done" ? 1 : 0);
    return findLatestChange(this.machineTrace.heap.areas, position).areas;
  }

  /** The extents that are in use in the free-list spaces. */
  get extents() {
    const changes = this.machineTrace.heap.occupancy.filter((change) => change.collectionCount === this.reclaimedCount);
    const isCurrent = (change, index) =>
      this.phase === "done" ? index === 0 : this.phase || change.position <= this.position;
    return changes.filter(isCurrent).flatMap((change) => change.extents);
  }

  /** Returns the references from `object`: those in its contents, and those through library objects. */
  getEdges(object) {
    const weakIndex = object.contentKind === "WEAK_FIELDS" ? object.fieldNames.indexOf("referent") : NONE;
    const edges = [];
    for (const [index, value] of this.getContents(object).values.entries()) {
      if (value < 0) {
        edges.push({ object, index, target: this.machineTrace.getObject(value), isWeak: index === weakIndex });
      }
    }
    return this.libraryEdges.has(object) ? edges.concat(this.libraryEdges.get(object)) : edges;
  }

  /** Maps each object to the recorded paths from it that its contents do not show. */
  findLibraryEdges() {
    const edges = this.objects.flatMap((target) => {
      const { kind, objectId, links } = findLatestChange(target.retainers, this.position) ?? {};
      return kind === "OBJECT" && links.length > 0
        ? { object: this.machineTrace.getObject(-objectId), links, target }
        : [];
    });
    return Map.groupBy(edges, (edge) => edge.object);
  }

  /** Returns the root at which the recorded path to `object` begins, if no other recorded object is on that path. */
  findRecordedRoot(object) {
    const { kind, links } = findLatestChange(object.retainers, this.position) ?? {};
    if (!kind || kind === "OBJECT" || kind === "UNREACHABLE" || this.isUnreachable(object)) {
      return undefined;
    }
    const isNamed = kind === "FRAME" || kind === "STATIC_FIELD";
    const name = isNamed ? links[0] : t(`heap.root.${kind}`);
    const holder = kind === "STATIC_FIELD" ? t("heap.statics", { owner: name }) : name;
    const isHidden = kind !== "FRAME" && !object.allocatedByApplication;
    const path = links.slice(isNamed ? 1 : 0).join("");
    return { group: holder, holder, getName: () => path.replace(/^\./, ""), object, isHidden };
  }

  /** Whether the mark phase is displayed and marks `object`. */
  isMarked(object) {
    return this.phase === "mark" && this.isExamined(object) && !this.isGarbage(object);
  }

  /** Returns the descriptor of the heap space that a location or a usage names. */
  getSpace({ space }) {
    return this.machineTrace.spaces.find(({ id }) => id === space);
  }

  getContents(object) {
    return findLatestChange(object.contents, this.position) ?? { summary: "", length: 0, values: [] };
  }

  /** The usage of each space. During the move phase, survivors occupy both their source and their destination. */
  get spaces() {
    if (!this.report) {
      return this.machineTrace.spaces
        .map(({ id, usage }) => ({ space: id, ...findLatestChange(usage, this.position) }))
        .sort((a, b) => a.order - b.order);
    }
    const [before, after] = [this.report.before.spaces, this.report.after.spaces];
    const findUsageAfter = (usage) => after.find((other) => other.space === usage.space);
    if (this.phase === "move") {
      return before.map((usage) => (findUsageAfter(usage).used > usage.used ? findUsageAfter(usage) : usage));
    }
    return this.phase === "done" ? after : before;
  }

  *iterateFrameRoots() {
    const threads = this.machineTrace.getThreadsAt(this.position);
    for (const thread of threads) {
      for (const frame of iterateFrames(thread.top)) {
        for (const cell of getRootCells(frame)) {
          if (frame.cells[cell] < 0) {
            const holder = threads.length > 1 ? `${thread.name}: ${frame.method.name}` : frame.method.name;
            const getName = () => formatVariableNames(frame, cell) || formatCellName(this.machineTrace, frame, cell);
            yield { group: frame, holder, getName, object: this.machineTrace.getObject(frame.cells[cell]) };
          }
        }
      }
    }
  }

  *iterateStaticRoots() {
    for (const type of this.machineTrace.classes) {
      for (const [index, value] of (findLatestChange(type.statics, this.position)?.values ?? []).entries()) {
        if (value < 0) {
          const holder = t("heap.statics", { owner: type.name.split(/[.$]/).at(-1) });
          yield {
            group: type,
            holder,
            getName: () => type.staticNames[index],
            object: this.machineTrace.getObject(value),
          };
        }
      }
    }
  }

  /**
   * Searches breadth-first, and maps each reachable object to its root or to the edge that leads to it. The program's
   * variables are preferred as roots; those of the library and the VM are added for the objects that remain.
   */
  findRetainers() {
    const retainers = new Map();
    const searchFrom = (roots) => {
      const queue = [];
      const visit = (object, retainer) => {
        if (!retainers.has(object)) {
          retainers.set(object, retainer);
          queue.push(object);
        }
      };
      for (const root of roots) {
        visit(root.object, { root });
      }
      for (const object of queue) {
        for (const edge of this.getEdges(object).filter(({ isWeak }) => !isWeak)) {
          visit(edge.target, edge);
        }
      }
    };
    searchFrom(this.roots);
    const recordedRoots = this.objects.flatMap(
      (object) => (!retainers.has(object) && this.findRecordedRoot(object)) || [],
    );
    this.roots.push(...recordedRoots.filter((root) => !root.isHidden));
    searchFrom(recordedRoots);
    return retainers;
  }
}

/** Returns the field, the index or the path through library objects that `edge` stands for. */
export function getEdgeLabel({ object, index, links }) {
  return links ? links.join("").replace(/^\./, "") : getValueLabel(object, index);
}

/** Returns the label of the value at `index` in the contents of `object`. */
export function getValueLabel(object, index) {
  if (object.contentKind === "ENTRIES") {
    return t(index % 2 === 0 ? "object.key" : "object.value");
  }
  return object.contentKind === "ELEMENTS" ? `[${index}]` : object.fieldNames[index];
}
