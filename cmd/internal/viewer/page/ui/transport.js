import { find, say } from "./dom.js";

/** @import { Send, Status } from "../protocol.js" */
/** @import { Scene } from "../scene/scene.js" */

/**
 * @param {HTMLButtonElement} button
 * @param {boolean} on
 */
export function setPressed(button, on) {
  button.ariaPressed = String(on);
}

/** @param {HTMLButtonElement} button */
export const isPressed = (button) => button.ariaPressed === "true";

/** The controls that the server obeys: time, the bot, cell boxes and a replay's slider. */
export class Transport {
  play = find("play", HTMLButtonElement);
  bot = find("bot", HTMLButtonElement);
  boxes = find("boxes", HTMLButtonElement);
  speed = find("speed", HTMLSelectElement);
  slider = find("slider", HTMLInputElement);
  #sliding = false;
  #tickRate = 1;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.play.onclick = () => send({ kind: "play", on: !isPressed(this.play) });
    this.bot.onclick = () => send({ kind: "bot", on: !isPressed(this.bot) });
    this.boxes.onclick = () => send({ kind: "line", line: `vp.DebugDraw ${isPressed(this.boxes) ? 0 : 1}` });
    find("step", HTMLButtonElement).onclick = () => send({ kind: "step" });
    find("inspect", HTMLButtonElement).onclick = () => send({ kind: "inspect" });
    this.speed.onchange = () => {
      send({ kind: "speed", speed: Number(this.speed.value) });
      this.speed.blur();
    };
    this.slider.oninput = () => send({ kind: "seek", tick: this.slider.valueAsNumber });
    this.slider.onpointerdown = () => (this.#sliding = true);
    addEventListener("pointerup", () => {
      this.#sliding = false;
      // Space and Enter are shortcuts, so a control that was clicked does not keep the keyboard.
      this.slider.blur();
      if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
    });
  }

  /**
   * Moves through a replay if the key is one that does, and reports whether it was.
   * @param {KeyboardEvent} event
   */
  scrub({ code, shiftKey }) {
    const stride = shiftKey ? this.#tickRate : 1;
    const by = { ArrowLeft: -stride, Comma: -stride, ArrowRight: stride }[code];
    const to = { Home: 0, End: Number(this.slider.max) }[code];
    if (this.slider.hidden) return false;
    if (by !== undefined) this.send({ kind: "skip", tick: by });
    if (to !== undefined) this.send({ kind: "seek", tick: to });
    return (by ?? to) !== undefined;
  }

  /** @param {Scene} scene */
  show({ status, world, finding }) {
    const { replay, stats } = status;
    setPressed(this.play, status.playing);
    setPressed(this.bot, status.bot);
    setPressed(this.boxes, status.debug_draw);
    if (document.activeElement !== this.speed) this.speed.value = String(status.speed);
    const seconds = stats.tick / world.tick_rate;
    const tenths = Math.floor(10 * (seconds % 60)) / 10;
    say(find("clock", HTMLElement), `${Math.floor(seconds / 60)}:${tenths.toFixed(1).padStart(4, "0")}`);
    say(find("tick", HTMLElement), `tick ${stats.tick}`);
    say(find("problem", HTMLElement), status.problem);
    say(find("hint", HTMLElement), hintOf(status));
    const banner = find("finding", HTMLElement);
    const verdict = finding ? `${finding.kind}: ${finding.message}` : replay && stats.tick >= replay.end ? otherEnding(replay) : "";
    say(banner, verdict);
    banner.classList.toggle("cured", Boolean(replay?.cured) || finding?.kind === "reached-goal");
    this.bot.hidden = Boolean(replay);
    this.slider.hidden = !replay;
    this.slider.max = String(replay?.end ?? 0);
    this.#tickRate = world.tick_rate;
    if (!this.#sliding) this.slider.valueAsNumber = stats.tick;
  }
}

/** @param {NonNullable<Status["replay"]>} replay */
function otherEnding({ disturbed, cured, missed }) {
  if (disturbed) return "A command has changed this run. Slide back to see it as it was.";
  if (missed) return `This replay ends without its ${missed}, so it was cut short or edited. Soak again for a new one.`;
  return cured ? `Cured: this replay now has no ${cured}. Soak again to be sure of the rest.` : "";
}

/** @param {Status} status */
function hintOf({ waiting, replay }) {
  const hints = [];
  if (replay?.world_changed) hints.push("The world has changed since this replay was written, so it may take another course.");
  if (waiting) hints.push("Paused. The command takes effect as time passes: press Space, or . for one tick.");
  return hints.join("\n");
}
