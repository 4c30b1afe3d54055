/** @import { World } from "@dimforge/rapier3d-compat" */
/** @import { Body } from "staffa" */
import RAPIER from "@dimforge/rapier3d-compat";
import { Vector3 } from "three";

const [radius, stepHeight, jumpHeight] = [0.35, 0.4, 1.2];

/** What the player asks for: a direction over the ground, at most 1 long. @typedef {{ x: number, z: number, jump: boolean }} Wish */

/** A capsule that Rapier moves. It runs and falls as the world file says, so a soak speaks for it. Y is up. */
export class Character {
  feet = new Vector3();
  velocity = new Vector3();
  grounded = false;
  #rise = 0;
  #body;
  #capsule;
  #controller;

  /** @param {World} world @param {Body} body */
  constructor(world, body) {
    this.#body = body;
    // It is switched off, so that no ray meets it.
    this.#capsule = world.createCollider(RAPIER.ColliderDesc.capsule(body.height / 2 - radius, radius).setEnabled(false));
    this.#controller = world.createCharacterController(0.02);
    this.#controller.setMaxSlopeClimbAngle((body.max_slope * Math.PI) / 180);
    this.#controller.enableAutostep(stepHeight, 0.2, false);
    this.#controller.enableSnapToGround(stepHeight);
  }

  /** @param {Vector3} feet */
  place(feet) {
    this.feet.copy(feet);
    this.velocity.set(0, 0, 0);
    [this.#rise, this.grounded] = [0, false];
  }

  /** Returns the speed at which it has landed, or 0. @param {Wish} wish @param {number} seconds */
  move(wish, seconds) {
    const { gravity, terminal_speed, walk_speed, height } = this.#body;
    if (this.grounded) this.#rise = wish.jump ? Math.sqrt(2 * gravity * jumpHeight) : 0;
    this.#rise = Math.max(this.#rise - gravity * seconds, -terminal_speed);
    this.#capsule.setTranslation({ x: this.feet.x, y: this.feet.y + height / 2, z: this.feet.z });
    this.#controller.computeColliderMovement(this.#capsule, new Vector3(wish.x * walk_speed, this.#rise, wish.z * walk_speed).multiplyScalar(seconds));
    const moved = this.#controller.computedMovement();
    this.feet.add(moved);
    this.velocity.copy(moved).divideScalar(seconds);
    if (this.#rise > 0 && this.velocity.y < this.#rise / 2) this.#rise = 0; // A ceiling.
    this.grounded = this.#controller.computedGrounded() && this.#rise <= 0;
    return this.grounded ? -this.#rise : 0;
  }
}
