// The page's controls and figures.
/** @import { CellStatus } from "staffa" */
/** @import { Game } from "./game.js" */
/** @import { Network } from "./network.js" */

/** So many cells show above the player's, and as many below. */
const cellsShown = 10;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

let newsTimer = 0;

/** @param {unknown} news */
export function say(news, seconds = 4) {
  find("#news").textContent = news instanceof Error ? news.message : `${news}`;
  clearTimeout(newsTimer);
  if (seconds < Infinity) newsTimer = window.setTimeout(() => find("#news").replaceChildren(), 1000 * seconds);
}

/** @param {CellStatus | undefined} cell */
function classOf(cell) {
  if (!cell) return "none";
  if (cell.state === "error") return "error";
  if (cell.state.includes("loading_")) return "loading";
  return cell.visible ? "full" : cell.resident ? "ready" : cell.proxy_visible ? "proxy" : "";
}

/** @param {Game} game @param {Network} network @param {string} folder */
export function connect(game, network, folder) {
  const { kernel } = game;
  const recording = kernel.record({ keepLast: 600 });
  const saveKey = `staffa save of ${folder}`;
  const actions = {
    lift: () => game.teleport(game.character.feet.clone().add({ x: 0, y: 60.3, z: 0 })),
    reset: () => game.reset(),
    save() {
      const { state, flag } = game.save();
      localStorage.setItem(saveKey, JSON.stringify({ state: Array.from(state, (byte) => String.fromCharCode(byte)).join(""), flag }));
      say("Saved");
    },
    async load() {
      const saved = JSON.parse(localStorage.getItem(saveKey) ?? "null");
      if (!saved) return say("Nothing has been saved yet.");
      await game.load({ state: Uint8Array.from(`${saved.state}`, (letter) => letter.charCodeAt(0)), flag: saved.flag });
      say("Loaded");
    },
    download() {
      const href = URL.createObjectURL(new Blob([recording.bytes()]));
      Object.assign(document.createElement("a"), { href, download: "play.recording" }).click();
      URL.revokeObjectURL(href);
    },
    guard: () => kernel.send({ kind: "set_streaming", streaming: { hold_for_floor: find("#guard").checked } }),
  };
  for (const [id, action] of Object.entries(actions)) find(`#${id}`).onclick = () => void (async () => action())().catch(say);
  find("#delay").oninput = () => {
    network.delay = find("#delay").valueAsNumber;
    find("#delay-shown").value = `${network.delay.toFixed(1)} s`;
  };
  game.say = say;
  find("#news").replaceChildren();
  setInterval(() => refresh(game), 200);
}

/** @param {Game} game */
function refresh({ kernel, coins, character }) {
  const [stats, pawn] = [kernel.stats(), kernel.pawn()];
  find("#coins").value = `${coins}`;
  find("#height").value = `${Math.round(character.feet.y)}`;
  find("#guard").checked = Boolean(kernel.streaming().hold_for_floor);
  find("#streaming").textContent = `${(stats.resident_bytes / 1e6).toFixed(1)} MB in memory, ${stats.in_flight} loading`;
  if (pawn.held) say(pawn.held_for_floor ? "The guard holds you: a floor or a wall is late." : "Loading…", 0.3);

  const [x, y, z] = pawn.cell;
  const column = new Map(kernel.cells().filter(({ id }) => id[0] === x && id[1] === y).map((cell) => [cell.id[2], cell]));
  find("#cells ol").replaceChildren(...Array.from({ length: 2 * cellsShown + 1 }, (_, i) => {
    const className = `${classOf(column.get(z + cellsShown - i))} ${i === cellsShown ? "here" : ""}`;
    return Object.assign(document.createElement("li"), { className });
  }));
}
