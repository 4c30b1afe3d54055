/** @import { Wish } from "./character.js" */
import { MathUtils, Vector2, Vector3 } from "three";
import { find } from "./page.js";

const up = new Vector3(0, 1, 0);
/** A jump that is asked for waits so many seconds of play for a floor. So a tap between two frames counts too. */
const jumpWait = 0.15;

/** Calls back as one finger, or the mouse, drags from an element. @param {HTMLElement} element @param {(now: PointerEvent, before: PointerEvent) => void} moved */
function onDrag(element, moved, ended = () => {}) {
  /** @type {PointerEvent | undefined} */
  let last;
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    last = event;
    moved(event, last);
  };
  element.onpointermove = (event) => {
    if (event.pointerId !== last?.pointerId) return;
    moved(event, last);
    last = event;
  };
  element.onpointerup = element.onpointercancel = () => {
    last = undefined;
    ended();
  };
}

/** The keys, the mouse and the touch screen. The camera's angles are in radians. */
export class Controls {
  yaw = 0;
  pitch = 0.2;
  distance = 9;
  /** @type {Set<string>} */
  #down = new Set();
  #stick = new Vector2();
  #jumpLeft = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => {
      this.#down.delete(event.code);
      if (event.code === "Space") event.preventDefault();
    });
    addEventListener("blur", () => this.#down.clear());
    // A slider that was dragged gives the arrows back.
    addEventListener("pointerup", ({ target }) => target instanceof HTMLInputElement && target.blur());

    // Colliders reach only so far round the player, and the camera needs them.
    const zoom = (/** @type {number} */ by) => (this.distance = MathUtils.clamp(this.distance * by, 3, 14));
    canvas.addEventListener("wheel", ({ deltaY }) => zoom(1.001 ** deltaY), { passive: true });
    onDrag(canvas, (now, before) => {
      this.yaw -= (now.clientX - before.clientX) / 200;
      this.pitch = MathUtils.clamp(this.pitch + (now.clientY - before.clientY) / 200, -0.9, 1.45);
    });

    const stick = find("#stick");
    const tilt = (/** @type {number} */ x, /** @type {number} */ y) => {
      this.#stick.set(x, y).clampLength(0, 1);
      stick.style.backgroundPosition = `${50 + 50 * this.#stick.x}% ${50 + 50 * this.#stick.y}%`;
    };
    onDrag(stick, ({ clientX, clientY }) => {
      const { x, y, width } = stick.getBoundingClientRect();
      tilt((3 * (clientX - x)) / width - 1.5, (3 * (clientY - y)) / width - 1.5);
    }, () => tilt(0, 0));
    find("#jump").onpointerdown = () => (this.#jumpLeft = jumpWait);
  }

  /** The keys play wherever the focus is, but a slider keeps its arrows. Enter works the panel. @param {KeyboardEvent} event */
  #press(event) {
    const { code, target } = event;
    const input = target instanceof HTMLInputElement ? target : undefined;
    if (event.ctrlKey || event.metaKey || (input?.type === "range" && code.startsWith("Arrow"))) return;
    if (code === "Enter" && input?.type === "checkbox") input.click();
    if (code === "Space") {
      event.preventDefault();
      this.#jumpLeft = jumpWait;
    }
    this.#down.add(code);
  }

  /** @param {...string} codes */
  #any(...codes) {
    return Number(codes.some((code) => this.#down.has(code)));
  }

  /** @param {number} seconds @returns {Wish} */
  read(seconds) {
    this.yaw += 2 * seconds * (this.#any("ArrowLeft") - this.#any("ArrowRight"));
    const right = this.#stick.x + this.#any("KeyD") - this.#any("KeyA");
    const back = this.#stick.y + this.#any("KeyS", "ArrowDown") - this.#any("KeyW", "ArrowUp");
    const { x, z } = new Vector3(right, 0, back).clampLength(0, 1).applyAxisAngle(up, this.yaw);
    const jump = this.#jumpLeft > 0 || this.#down.has("Space");
    this.#jumpLeft -= seconds;
    return { x, z, jump };
  }
}
