import { cellName, outlineBox } from "./cells.js";

/** @import { Camera } from "../camera.js" */
/** @import { Vec3, World } from "../protocol.js" */

/** A cell that is drawn in one form whatever the kernel shows: 0 is full, and 1 its finest proxy. @typedef {{cell: number, form: number}} Flip */

/** @param {number} form */
export const formName = (form) => (form === 0 ? "Full" : `Proxy ${form}`);

/** @param {Flip} flip */
export const pathOf = ({ cell, form }) => (form === 0 ? `cells/${cell}` : `proxies/${cell}/${form - 1}`);

/**
 * Returns the next form of the cell that was clicked, or else of the one that is flipped, or else of the pawn's.
 * After the last there is none.
 * @param {World} world
 * @param {Flip | null} flipped
 * @param {Vec3 | null} clicked
 * @param {Vec3} pawn
 * @returns {Flip | null}
 */
export function nextFlip({ cells }, flipped, clicked, pawn) {
  if (cells.length === 0) return null;
  const cell = flipped && !clicked ? flipped.cell : nearest(cells, clicked ?? pawn);
  const form = cell === flipped?.cell ? flipped.form + 1 : 0;
  return form <= cells[cell].proxies ? { cell, form } : null;
}

/**
 * @param {World["cells"]} cells
 * @param {Vec3} point
 */
function nearest(cells, point) {
  const gaps = cells.map(({ box }) => Math.hypot(...point.map((x, axis) => Math.max(0, box.min[axis] - x, x - box.max[axis]))));
  return gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b)));
}

/**
 * A white box and a label say which cell is flipped.
 * @param {World} world
 * @param {Flip} flip
 * @param {Camera} camera
 */
export function markFlip(world, { cell, form }, camera) {
  const { id, box } = world.cells[cell];
  const color = "#ffffff";
  const { lines, at } = outlineBox(box, { color, rank: 6 }, camera);
  return { lines, label: { at, title: cellName(world, id), detail: `flipped: ${formName(form).toLowerCase()}`, color, rank: 7 } };
}
