import { find, make, swatch } from "./dom.js";

/** @import { Camera } from "../camera.js" */
/** @import { Vec3 } from "../protocol.js" */

/** @typedef {{at: Vec3, title: string, detail: string, color: string, rank: number, leftward?: boolean}} Label */

const MAX_LABELS = 48;
const HEIGHT = 20;
const GAP = 8;
const LETTER_WIDTH = 6.5;

/**
 * Puts labels over the picture. Of two that would overlap, the higher rank stays.
 * @param {Label[]} labels
 * @param {Camera} camera
 */
export function showLabels(labels, camera) {
  const layer = find("labels", HTMLElement);
  const { clientWidth, clientHeight } = layer;
  /** @type {{x: number, y: number, width: number, label: Label}[]} */
  const placed = [];
  for (const label of labels.toSorted((a, b) => b.rank - a.rank)) {
    const spot = camera.locate(label.at);
    if (!spot) continue;
    const width = 30 + LETTER_WIDTH * (label.title.length + label.detail.length);
    const x = ((1 + spot.x) * clientWidth) / 2 + (label.leftward ? -GAP - width : GAP);
    const y = ((1 - spot.y) * clientHeight) / 2;
    if (placed.some((other) => Math.abs(other.y - y) < HEIGHT && x < other.x + other.width && other.x < x + width)) continue;
    if (placed.push({ x, y, width, label }) === MAX_LABELS) break;
  }
  layer.replaceChildren(
    ...placed.map(({ x, y, width, label }) => {
      const element = make("div", label.rank === 0 ? "label quiet" : "label", swatch(label.color), make("b", "", label.title), label.detail);
      const left = label.leftward ? `calc(${Math.round(x + width)}px - 100%)` : `${Math.round(x)}px`;
      element.style.translate = `${left} ${Math.round(y - HEIGHT / 2)}px`;
      return element;
    }),
  );
}
