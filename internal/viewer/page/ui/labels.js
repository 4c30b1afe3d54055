import { find, make, swatch } from "./dom.js";

/** @import { Camera } from "../camera.js" */
/** @import { Vec3 } from "../protocol.js" */

/** @typedef {{at: Vec3, title: string, detail: string, color: string, rank: number}} Label */

const MAX_LABELS = 48;
const HEIGHT = 20;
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
    const [x, y] = [((1 + spot.x) * clientWidth) / 2, ((1 - spot.y) * clientHeight) / 2];
    const width = 30 + LETTER_WIDTH * (label.title.length + label.detail.length);
    if (placed.some((other) => Math.abs(other.y - y) < HEIGHT && x < other.x + other.width && other.x < x + width)) continue;
    if (placed.push({ x, y, width, label }) === MAX_LABELS) break;
  }
  layer.replaceChildren(
    ...placed.map(({ x, y, label }) => {
      const element = make("div", label.rank === 0 ? "label quiet" : "label", swatch(label.color), make("b", "", label.title), label.detail);
      element.style.translate = `${Math.round(x) + 8}px ${Math.round(y - HEIGHT / 2)}px`;
      return element;
    }),
  );
}
