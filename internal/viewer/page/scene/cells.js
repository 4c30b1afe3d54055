import { dot } from "../math.js";

/** @import { Camera } from "../camera.js" */
/** @import { Line } from "../gl/lines.js" */
/** @import { Box, CellStatus, Vec3, World } from "../protocol.js" */
/** @import { Label } from "../ui/labels.js" */

/** The legend. */
export const LOOKS = {
  full: { name: "Full", color: "#3ddc84" },
  proxy: { name: "Proxy", color: "#4aa3ff" },
  changing: { name: "In transition", color: "#ffd23f" },
  error: { name: "Error", color: "#ff4d4f" },
  forced: { name: "Forced", color: "#b980ff" },
  unloaded: { name: "Unloaded", color: "#aab3bf" },
};

/** Past this many cells, those at rest get no box. */
const MAX_RESTING_BOXES = 2000;
/** The share of its height by which a box stands off its neighbours. */
const INSET = 0.035;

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
 * Returns a box and a label for each cell. With no statuses it is the preview, whose labels say what a cell holds.
 * @param {World} world
 * @param {Map<string, CellStatus> | null} statuses
 * @param {Camera} camera
 */
export function outlineCells(world, statuses, camera) {
  /** @type {Line[]} */
  const lines = [];
  /** @type {Label[]} */
  const labels = [];
  const { right } = camera.axes;
  for (const cell of world.cells) {
    const status = statuses?.get(String(cell.id));
    const look = lookOf(status);
    const resting = look === LOOKS.unloaded;
    if (resting && world.cells.length > MAX_RESTING_BOXES) continue;
    const corners = cornersOf(cell.box);
    lines.push(...edges(corners, { color: resting ? [1, 1, 1] : channels(look.color), opacity: resting ? 0.5 : 0.95, width: resting ? 1 : 1.8 }));
    if (resting && statuses && world.sub_cells) continue;
    const [x, y] = corners.reduce((a, b) => (dot(b, right) > dot(a, right) ? b : a));
    const detail = statuses ? describe(status) : `${cell.actors.toLocaleString("en")} actors · ${cell.triangles.toLocaleString("en")} triangles`;
    const at = /** @type {Vec3} */ ([x, y, (cell.box.min[2] + cell.box.max[2]) / 2]);
    labels.push({ at, title: cellName(world, cell.id), detail, color: look.color, rank: resting ? 0 : look === LOOKS.proxy ? 1 : 2 });
  }
  return { lines, labels };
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
 * Corner i is high on the axes whose bits are set in i.
 * @param {Box} box
 * @returns {Vec3[]}
 */
function cornersOf({ min, max }) {
  const inset = INSET * (max[2] - min[2]);
  return Array.from({ length: 8 }, (_, i) => [i & 1 ? max[0] : min[0], i & 2 ? max[1] : min[1], i & 4 ? max[2] - inset : min[2] + inset]);
}

/**
 * @param {Vec3[]} corners
 * @param {Omit<Line, "from" | "to">} pen
 * @returns {Line[]}
 */
function edges(corners, pen) {
  return corners.flatMap((from, i) => [1, 2, 4].filter((bit) => !(i & bit)).map((bit) => ({ ...pen, from, to: corners[i | bit] })));
}
