// The page's controls and figures.
/** @import { CellStatus } from "staffa" */
/** @import { Game } from "./game.js" */
/** @import { Network } from "./network.js" */
import { find, say, showError } from "./page.js";

/** So many cells show above the player's, and as many below. */
const cellsShown = 10;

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
  // Each level has its own save, even if it is built where another was. A level that is edited keeps its save.
  const saveKey = `staffa save of ${kernel.inspect().containers[0].source} at ${new URL(folder.replace(/\/?$/, "/"), location.href)}`;
  const actions = {
    drop() {
      say("", "late");
      game.drop();
    },
    reset: () => game.reset(),
    save() {
      const { state, checkpoint } = game.save();
      localStorage.setItem(saveKey, JSON.stringify({ state: Array.from(state, (byte) => String.fromCharCode(byte)).join(""), checkpoint }));
      say("Saved");
    },
    async load() {
      const saved = JSON.parse(localStorage.getItem(saveKey) ?? "null");
      if (!saved) return say("Nothing has been saved yet.");
      await game.load({ state: Uint8Array.from(`${saved.state}`, (letter) => letter.charCodeAt(0)), checkpoint: saved.checkpoint });
      say("Loaded");
    },
    download() {
      const href = URL.createObjectURL(new Blob([recording.bytes()]));
      Object.assign(document.createElement("a"), { href, download: "play.recording" }).click();
      URL.revokeObjectURL(href);
    },
    guard: () => kernel.send({ kind: "set_streaming", streaming: { hold_for_floor: find("#guard").checked } }),
  };
  for (const [id, action] of Object.entries(actions)) find(`#${id}`).onclick = () => void (async () => action())().catch(showError);
  find("#delay").oninput = () => {
    network.delay = find("#delay").valueAsNumber;
    find("#delay-shown").value = `${network.delay.toFixed(1)} s`;
  };
  game.say = say;
  find("#panel").toggleAttribute("open", innerWidth >= 760);
  setInterval(() => refresh(game), 200);
}

/** @param {Game} game */
function refresh({ kernel, coins, character }) {
  const [stats, pawn] = [kernel.stats(), kernel.pawn()];
  find("#coins").value = `${coins}`;
  find("#height").value = `${Math.round(character.feet.y)}`;
  find("#guard").checked = Boolean(kernel.streaming().hold_for_floor);
  find("#streaming").textContent = `${(stats.resident_bytes / 1e6).toFixed(1)} MB in memory, ${stats.in_flight} loading`;
  const why = pawn.held_for_floor ? "The guard holds you: a floor or a wall is late." : "Loading…";
  find("#waiting").textContent = pawn.held ? why : "";

  const [x, y, z] = pawn.cell;
  const column = new Map(kernel.cells().filter(({ id }) => id[0] === x && id[1] === y).map((cell) => [cell.id[2], cell]));
  find("#cells ol").replaceChildren(...Array.from({ length: 2 * cellsShown + 1 }, (_, i) => {
    const className = `${classOf(column.get(z + cellsShown - i))} ${i === cellsShown ? "here" : ""}`;
    return Object.assign(document.createElement("li"), { className });
  }));
}
