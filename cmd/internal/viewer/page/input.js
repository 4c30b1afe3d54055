import { add, scale, unit } from "./math.js";

/** @import { Camera } from "./camera.js" */
/** @import { Send, Vec3 } from "./protocol.js" */

const CLICK_PIXELS = 4;

/**
 * Lets the pointer turn, slide and zoom the camera, and pick with a click.
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {(direction: Vec3) => void} onPick
 * @param {() => void} onMove
 */
export function listenToPointer(canvas, camera, onPick, onMove) {
  let dragged = 0;
  let last = { x: 0, y: 0 };
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    dragged = 0;
    last = { x: event.clientX, y: event.clientY };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const [x, y] = [event.clientX - last.x, event.clientY - last.y];
    last = { x: event.clientX, y: event.clientY };
    dragged += Math.abs(x) + Math.abs(y);
    if (event.buttons === 1 && !event.shiftKey) camera.turn(x / canvas.clientHeight, y / canvas.clientHeight);
    else camera.pan(x / canvas.clientHeight, y / canvas.clientHeight);
    onMove();
  });
  canvas.addEventListener("click", (event) => {
    if (dragged > CLICK_PIXELS) return;
    const direction = camera.ray((2 * event.offsetX) / canvas.clientWidth - 1, 1 - (2 * event.offsetY) / canvas.clientHeight);
    onPick(direction);
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      camera.zoom(Math.exp(pixels / 700));
      onMove();
    },
    { passive: false },
  );
}

/** Ahead, right and up for each key, by its place on the keyboard. @type {Record<string, Vec3>} */
const STEERING = {
  KeyW: [1, 0, 0],
  ArrowUp: [1, 0, 0],
  KeyS: [-1, 0, 0],
  ArrowDown: [-1, 0, 0],
  KeyD: [0, 1, 0],
  ArrowRight: [0, 1, 0],
  KeyA: [0, -1, 0],
  ArrowLeft: [0, -1, 0],
  KeyE: [0, 0, 1],
  KeyQ: [0, 0, -1],
};

/** Steers the pawn by the camera's bearing, and presses the button whose data-key is typed. */
export class Keyboard {
  /** @type {Set<string>} */
  #held = new Set();

  /**
   * @param {Camera} camera
   * @param {Send} send
   * @param {(event: KeyboardEvent) => boolean} scrub Takes the keys that move through a replay.
   */
  constructor(camera, send, scrub) {
    this.scrub = scrub;
    this.camera = camera;
    this.send = send;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code) && this.#steer());
    addEventListener("blur", () => {
      if (this.#held.size === 0) return;
      this.#held.clear();
      this.#steer();
    });
  }

  /** Keeps held keys true to a camera that has turned. */
  turned() {
    if (this.#held.size > 0) this.#steer();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, code } = event;
    const typing = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type !== "range");
    const pressing = target instanceof HTMLButtonElement && (code === "Space" || code === "Enter");
    if (typing || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.scrub(event)) return event.preventDefault();
    const control = document.querySelector(`[data-key="${CSS.escape(code)}"]`);
    if (code in STEERING) {
      this.#held.add(code);
      if (!event.repeat) this.#steer();
    } else if (code === "KeyJ") this.send({ kind: "jump" });
    else if (control instanceof HTMLButtonElement) control.click();
    else if (control instanceof HTMLInputElement) control.focus();
    else return;
    event.preventDefault();
  }

  #steer() {
    const [ahead, aside, up] = [...this.#held].reduce((sum, code) => add(sum, STEERING[code]), /** @type {Vec3} */ ([0, 0, 0]));
    const { right } = this.camera.axes;
    const [x, y] = unit(add(scale([-right[1], right[0], 0], ahead), scale(right, aside)));
    this.send({ kind: "steer", direction: [x, y, Math.sign(up)] });
  }
}
