// Draws an arrow from each element with `data-to` to the cards of those objects. Routing is orthogonal and avoids the
// cards: horizontal segments use the gutter above each row, and vertical ones the channel left of the heap spaces.
import { createSvgElement, patchChildren } from "common/dom.js";

const LANE_COUNT = 4;
const CHANNEL_LANE_COUNT = 12;

/** The hues of consecutive object ids differ by the golden angle, so that adjacent arrows can be told apart. */
const HUE_STEP = 137.5;

export function createArrowLayer(attributes) {
  return createSvgElement("svg", { class: { arrows: true }, ...attributes });
}

/** Renders the arrows into the arrow layer of `heapElement`, and returns that layer. */
export function renderArrows(heapElement, selectedObjectId) {
  const router = new ArrowRouter(heapElement);
  const cards = new Map([...heapElement.querySelectorAll(".object")].map((card) => [card.dataset.reference, card]));
  const arrows = [...heapElement.querySelectorAll("[data-to]")].flatMap((source) => {
    const owner = source.closest(".object");
    const targets = new Set(source.dataset.to.split(" ").map((objectId) => cards.get(objectId)));
    return [...targets].filter(Boolean).map((target) => {
      const classes = {
        "from-root": !owner,
        weak: source.dataset.weak?.split(" ").includes(target.dataset.reference),
        garbage: owner?.classList.contains("garbage"),
        selected: [owner, target].some((card) => card?.dataset.reference === String(selectedObjectId)),
      };
      return createSvgElement(
        "g",
        { class: classes, style: `--hue: ${target.dataset.reference * HUE_STEP}` },
        router.createArrow(owner ? router.routeBetweenCards(owner, target) : router.routeFromRoot(source, target)),
      );
    });
  });
  const layer = heapElement.querySelector(".arrows");
  patchChildren(layer, arrows);
  return layer;
}

/** Computes routes as lists of waypoints. All routes to one card use the same lane, so their arrows merge. */
class ArrowRouter {
  /** For the channel and for each gutter, the cards whose routes use it, in the order of their lanes. */
  lanes = new Map();

  constructor(heapElement) {
    this.origin = heapElement.getBoundingClientRect();
    this.unit = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 4;
    this.channelX = this.getBounds(heapElement.querySelector(".spaces")).left;
    this.channelWidth = this.channelX - this.getBounds(heapElement.querySelector(".roots")).right;
  }

  getBounds(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(x - this.origin.x, y - this.origin.y, width, height);
  }

  getLane(corridor, card) {
    const cards = this.lanes.get(corridor) ?? new Map();
    this.lanes.set(corridor, cards.set(card, cards.get(card) ?? cards.size));
    return cards.get(card);
  }

  /** Returns the part that all routes to `card` share: the channel's x, the gutter's y and the last two waypoints. */
  routeToTarget(card) {
    const box = this.getBounds(card);
    const [lane, channelLane] = [this.getLane(Math.round(box.top), card), this.getLane("channel", card)];
    const gutterY = box.top - this.unit * (2.4 + 0.9 * (lane % LANE_COUNT));
    const x = box.left + 4 * this.unit;
    return {
      channelX:
        this.channelX - (this.channelWidth * (1 + (channelLane % CHANNEL_LANE_COUNT))) / (CHANNEL_LANE_COUNT + 1),
      gutterY,
      end: [
        [x, gutterY],
        [x, box.top],
      ],
    };
  }

  routeFromRoot(root, card) {
    const box = this.getBounds(root);
    const y = box.top + box.height / 2;
    const { channelX, gutterY, end } = this.routeToTarget(card);
    return [[box.right, y], [channelX, y], [channelX, gutterY], ...end];
  }

  routeBetweenCards(owner, card) {
    const [from, to] = [this.getBounds(owner), this.getBounds(card)];
    const sameRow = Math.abs(from.top - to.top) < 1;
    const y = from.top + 2.5 * this.unit;
    if (owner === card) {
      const loopX = from.right + 3.5 * this.unit;
      return [
        [from.right, from.bottom - this.unit],
        [loopX, from.bottom - this.unit],
        [loopX, from.bottom - 3.5 * this.unit],
        [from.right, from.bottom - 3.5 * this.unit],
      ];
    }
    if (sameRow && owner.nextSibling === card) {
      return [
        [from.right, y],
        [to.left, y],
      ];
    }
    if (sameRow && owner.previousSibling === card) {
      return [
        [from.left, y + this.unit],
        [to.right, y + this.unit],
      ];
    }
    const { channelX, gutterY, end } = this.routeToTarget(card);
    const x = from.right - 3 * this.unit;
    if (sameRow) {
      return [[x, from.top], [x, gutterY], ...end];
    }
    if (gutterY > from.bottom && gutterY - from.bottom < 16 * this.unit && owner.parentNode === card.parentNode) {
      return [[x, from.bottom], [x, gutterY], ...end];
    }
    const exitY = from.top - 1.4 * this.unit;
    return [[x, from.top], [x, exitY], [channelX, exitY], [channelX, gutterY], ...end];
  }

  /** Creates a polyline with rounded corners through `waypoints`, and its arrowhead. */
  createArrow(waypoints) {
    const moveTowards = (from, to, distance) => {
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
      return from.map((value, axis) => value + ((to[axis] - value) * Math.min(distance, length)) / length);
    };
    const bends = waypoints.slice(1, -1).map((waypoint, index) => {
      const [before, after] = [waypoints[index], waypoints[index + 2]].map((other) =>
        moveTowards(waypoint, other, this.unit),
      );
      return `L${before} Q${waypoint} ${after}`;
    });
    const tip = waypoints.at(-1);
    const base = moveTowards(tip, waypoints.at(-2), 2 * this.unit);
    const getHeadCorner = (side) => [
      base[0] + side * 0.6 * (tip[1] - base[1]),
      base[1] + side * 0.6 * (tip[0] - base[0]),
    ];
    return [
      createSvgElement("path", { d: `M${waypoints[0]} ${bends.join(" ")} L${base}` }),
      createSvgElement("polygon", { points: `${tip} ${getHeadCorner(1)} ${getHeadCorner(-1)}` }),
    ];
  }
}
