import { LOOKS, cellName, lookOf } from "../scene/cells.js";
import { find, make, rows, swatch } from "./dom.js";
import { bytes, count, duration } from "./words.js";

/** @import { Scene } from "../scene/scene.js" */

/**
 * Fills the overlay: the legend with its counts, and the kernel's figures.
 * @param {Scene} scene
 * @param {number} drawCalls
 * @param {boolean} previewing The slices' panel then takes its place.
 */
export function showOverlay(scene, drawCalls, previewing) {
  const { world, status, pawn } = scene;
  const { stats, profile } = status;
  const { instances, batches } = scene.scatter.counts;
  find("overlay", HTMLElement).hidden = previewing || !status.debug_overlay;
  find("slices", HTMLElement).hidden = !previewing;
  find("world-name", HTMLElement).textContent = world.name;
  showLegend(scene);
  find("figures", HTMLElement).replaceChildren(
    ...rows([
      ["Pawn’s cell", pawn ? `${cellName(world, pawn.cell)} · ${pawn.held ? "held" : pawn.motion}` : "no pawn"],
      ["Height", pawn ? `${pawn.position[2].toFixed(1)} m` : "–"],
      ["Loads", `${count(stats.in_flight)} in flight · ${count(stats.queued)} queued`],
      ["Memory", `${bytes(stats.resident_bytes)} · peak ${bytes(stats.peak_resident_bytes)}`],
      ["Update", `${duration(profile.total_ns / Math.max(1, profile.steps))} · worst ${duration(profile.slowest_ns)}`],
      ["Hitches", count(profile.hitches)],
      ["Scatter", `${count(instances)} in ${count(batches)} batches`],
      ["Draw calls", count(drawCalls)],
    ]),
  );
}

/** @param {Scene} scene */
function showLegend({ world, status }) {
  const looks = (status.cells ?? []).map(lookOf).filter((look) => look !== LOOKS.unloaded);
  find("legend", HTMLElement).replaceChildren(
    ...Object.values(LOOKS).map((look) => {
      const cells = look === LOOKS.unloaded ? Math.max(0, world.cells.length - looks.length) : looks.filter((other) => other === look).length;
      return make("li", cells === 0 ? "none" : "", swatch(look.color), make("span", "", look.name), make("b", "", count(cells)));
    }),
  );
}
