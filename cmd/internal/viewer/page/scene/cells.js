import { clamp, cornersOf, dot, lerp, sub } from "../math.js";
import { heights } from "../ui/words.js";

/** @import { Camera } from "../camera.js" */
/** @import { Line } from "../gl/lines.js" */
/** @import { Box, CellStatus, Vec3, World } from "../protocol.js" */
/** @import { Label } from "../ui/labels.js" */

/** The legend. An edge that two cells share takes the look of higher rank. */
export const LOOKS = {
  full: { name: "Full", color: "#3ddc84", rank: 2 },
  proxy: { name: "Proxy", color: "#2f8fff", rank: 1 },
  changing: { name: "In transition", color: "#ffd23f", rank: 3 },
  error: { name: "Error", color: "#ff4d4f", rank: 5 },
  forced: { name: "Forced", color: "#b980ff", rank: 4 },
  unloaded: { name: "Unloaded", color: "#8e98a6", rank: 0 },
};

/** @typedef {World["cells"][number] & {status: CellStatus | undefined, look: typeof LOOKS.full}} Cell */

/** Past this many cells, those at rest get no box. */
const MAX_RESTING_BOXES = 2000;

/** @param {CellStatus | undefined} status */
export function lookOf(status) {
  if (status?.state === "error") return LOOKS.error;
  if (status?.forced) return LOOKS.forced;
  if (!status || status.state === "unloaded") return LOOKS.unloaded;
  if (status.state === "full") return LOOKS.full;
  return status.state === "hlod" ? LOOKS.proxy : LOOKS.changing;
}

/**
 * @param {string} color As #rrggbb.
 * @returns {Vec3}
 */
export function channels(color) {
  const value = parseInt(color.slice(1), 16);
  return [(value >> 16) / 255, ((value >> 8) & 255) / 255, (value & 255) / 255];
}

/**
 * A cell as the console spells it.
 * @param {World} world
 * @param {Vec3} id
 */
export const cellName = (world, id) => (world.sub_cells ? id.join(",") : String(id[2]));

/**
 * Returns the cells' boxes and labels. With no statuses it is the preview, whose labels give each slice's heights.
 * @param {World} world
 * @param {Map<string, CellStatus> | null} statuses
 * @param {Camera} camera
 */
export function outlineCells(world, statuses, camera) {
  const cells = world.cells.flatMap((cell) => {
    const status = statuses?.get(String(cell.id));
    return status || world.cells.length <= MAX_RESTING_BOXES ? [{ ...cell, status, look: lookOf(status) }] : [];
  });
  /** @type {(run: Cell[], detail: string) => Label} */
  const label = (run, detail) => {
    const [first, last] = [run[0], run[run.length - 1]];
    const name = first === last ? cellName(world, first.id) : `${first.id[2]} to ${last.id[2]}`;
    return { at: beside(first.box, last.box, camera), title: name, detail, color: first.look.color, rank: statuses ? first.look.rank : 1 };
  };
  // Among sub-cells, a label for every proxy would hide the level.
  const notable = world.sub_cells ? cells.filter((cell) => cell.look.rank > LOOKS.proxy.rank || cell.status?.demoted_by) : cells;
  const labels = statuses
    ? runs(notable).map((run) => label(run, describe(run[0].status)))
    : cells.filter(() => !world.sub_cells).map((cell) => label([cell], heights(cell.box)));
  return { lines: edges(cells, camera), labels };
}

/**
 * Returns one box's lines, and the place for its label.
 * @param {Box} box
 * @param {{color: string, rank: number}} look
 * @param {Camera} camera
 */
export const outlineBox = (box, look, camera) => ({ lines: edges([{ box, look }], camera), at: beside(box, box, camera) });

/**
 * Joins neighbouring cells that are at rest, so that they share a label.
 * @param {Cell[]} cells
 */
function runs(cells) {
  /** @type {Cell[][]} */
  const joined = [];
  for (const cell of cells) {
    const run = joined.at(-1);
    if (run && !run[0].status && !cell.status) run.push(cell);
    else joined.push([cell]);
  }
  return joined;
}

/**
 * A point on the right-hand edge of a stack of boxes, as near as may be to the height that the camera looks at.
 * @param {Box} bottom
 * @param {Box} top
 * @param {Camera} camera
 * @returns {Vec3}
 */
function beside(bottom, top, camera) {
  const { right } = camera.axes;
  const [x, y] = cornersOf(bottom).reduce((a, b) => (dot(b, right) > dot(a, right) ? b : a));
  return [x, y, clamp(camera.target[2], (bottom.min[2] + bottom.max[2]) / 2, (top.min[2] + top.max[2]) / 2)];
}

/** @param {CellStatus | undefined} status */
function describe(status) {
  if (!status) return "unloaded";
  const words = [status.state.replace("_", " ").replace("hlod", "proxy")];
  if (status.resident && !status.visible) words.push("preloaded");
  if (status.forced) words.push("forced");
  if (status.demoted_by) words.push(status.demoted_by);
  return words.join(" · ");
}

/**
 * The far edges of a box are fainter than the near ones.
 * @param {{box: Box, look: {color: string, rank: number}}[]} cells
 * @param {Camera} camera
 */
function edges(cells, camera) {
  /** @type {Map<string, Line>} */
  const lines = new Map();
  const { eye } = camera;
  for (const { box, look } of cells.toSorted((a, b) => a.look.rank - b.look.rank)) {
    const corners = cornersOf(box);
    const center = lerp(box.min, box.max, 0.5);
    const [east, north] = sub(eye, center);
    const pen = { color: channels(look.color), width: look.rank === 0 ? 1.2 : 2 };
    corners.forEach((from, i) => {
      for (const to of [1, 2, 4].filter((bit) => !(i & bit)).map((bit) => corners[i | bit])) {
        const [x, y] = sub(lerp(from, to, 0.5), center);
        const near = x * east > 0 || y * north > 0;
        lines.set(`${from} ${to}`, { ...pen, from, to, opacity: near ? 0.95 : 0.4 });
      }
    });
  }
  return [...lines.values()];
}
