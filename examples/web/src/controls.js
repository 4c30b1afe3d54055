/** @import { Wish } from "./character.js" */
import { MathUtils, Vector3 } from "three";

const up = new Vector3(0, 1, 0);

/** The keys, and the camera's angles in radians. */
export class Controls {
  yaw = 0;
  pitch = 0.2;
  distance = 9;
  /** @type {Set<string>} */
  #down = new Set();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener("keydown", ({ code, target }) => target === document.body && this.#down.add(code));
    addEventListener("keyup", ({ code }) => this.#down.delete(code));
    addEventListener("blur", () => this.#down.clear());
    // A control that was clicked gives the keys back.
    addEventListener("click", ({ detail }) => detail && document.activeElement instanceof HTMLElement && document.activeElement.blur());
    canvas.addEventListener("wheel", ({ deltaY }) => (this.distance = MathUtils.clamp(this.distance * 1.001 ** deltaY, 3, 80)), { passive: true });
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (!buttons) return;
      this.yaw -= movementX / 250;
      this.pitch = MathUtils.clamp(this.pitch + movementY / 250, -0.9, 1.45);
    });
  }

  /** @param {...string} codes */
  #any(...codes) {
    return Number(codes.some((code) => this.#down.has(code)));
  }

  /** @param {number} seconds @returns {Wish} */
  read(seconds) {
    this.yaw += 2 * seconds * (this.#any("ArrowLeft") - this.#any("ArrowRight"));
    const way = new Vector3(this.#any("KeyD") - this.#any("KeyA"), 0, this.#any("KeyS", "ArrowDown") - this.#any("KeyW", "ArrowUp"));
    const { x, z } = way.normalize().applyAxisAngle(up, this.yaw);
    return { x, z, jump: this.#down.has("Space") };
  }
}
