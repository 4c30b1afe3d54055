import { find, make } from "./dom.js";
import { count, heights, metres } from "./words.js";

/** @import { Box, Vec3, World } from "../protocol.js" */

/** @typedef {{z: number, box: Box, actors: number, triangles: number}} Slice */

/**
 * Fills the panel that says how a world is cut, with its top slice first.
 * @param {World} world
 * @param {(line: string) => void} run
 * @param {(box: Box) => void} lookAt
 */
export function showSlices(world, run, lookAt) {
  const height = find("cell-height", HTMLInputElement);
  height.value = metres(world.cell_height);
  height.onchange = () => {
    run(`vp.SetCellHeight ${height.value.replaceAll(" ", "") || "auto"}`);
    height.value = metres(world.cell_height); // Only a new world changes it, as the server may refuse.
    height.blur();
  };
  const slices = slicesOf(world);
  const most = slices.reduce((most, slice) => Math.max(most, slice.triangles), 1);
  find("slice-rows", HTMLElement).replaceChildren(
    ...slices.map(({ z, box, actors, triangles }) => {
      const row = make("button", "slice", ...[String(z), heights(box), count(actors), count(triangles)].map((text) => make("span", "", text)));
      row.style.setProperty("--share", `${(100 * triangles) / most}%`);
      row.onclick = () => lookAt(box);
      return row;
    }),
  );
}

/** @param {World} world */
function slicesOf(world) {
  /** @type {Map<number, Slice>} */
  const slices = new Map();
  /** @type {(pick: (a: number, b: number) => number, a: Vec3, b: Vec3) => Vec3} */
  const each = (pick, a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])];
  for (const { id, box, actors, triangles } of world.cells) {
    const sum = slices.get(id[2]) ?? { z: id[2], box, actors: 0, triangles: 0 };
    const around = { min: each(Math.min, sum.box.min, box.min), max: each(Math.max, sum.box.max, box.max) };
    slices.set(sum.z, { z: sum.z, box: around, actors: sum.actors + actors, triangles: sum.triangles + triangles });
  }
  return [...slices.values()].sort((a, b) => b.z - a.z);
}
