/** @import { World } from "@dimforge/rapier3d-compat" */
/** @import { Body } from "staffa" */
/** @import { Collision } from "staffa/rapier" */
import RAPIER from "@dimforge/rapier3d-compat";
import { Vector3 } from "three";

/** What the player asks for: a direction over the ground, at most 1 long. @typedef {{ x: number, z: number, jump: boolean }} Wish */

/** A capsule that Rapier moves. It runs, jumps and falls as the world file says, so a soak speaks for it. Y is up. */
export class Character {
  feet = new Vector3();
  velocity = new Vector3();
  /** The part of its velocity that is its platform's. */
  carried = new Vector3();
  grounded = false;
  /** The actor that it stands on, or "". */
  floor = "";
  /** The velocity that it has besides its running: from gravity, a jump, a launch or the platform that it left. */
  #momentum = new Vector3();
  #launched = false;
  #body;
  #collision;
  #capsule;
  #controller;

  /** @param {World} world @param {Collision} collision @param {Body} body */
  constructor(world, collision, body) {
    // A folder from an older build has no capsule.
    this.#body = body.radius ? body : { ...body, radius: 0.35, step_height: 0.4, jump_height: 1.2 };
    this.#collision = collision;
    const { height, radius, step_height, max_slope } = this.#body;
    // It is switched off, so that no ray meets it.
    this.#capsule = world.createCollider(RAPIER.ColliderDesc.capsule(height / 2 - radius, radius).setEnabled(false));
    this.#controller = world.createCharacterController(0.02);
    this.#controller.setMaxSlopeClimbAngle((max_slope * Math.PI) / 180);
    this.#controller.enableAutostep(step_height, 0.2, false);
    this.#controller.enableSnapToGround(step_height);
  }

  /** @param {Vector3} feet */
  place(feet) {
    this.feet.copy(feet);
    this.velocity.set(0, 0, 0);
    this.launch(this.velocity);
    this.#launched = false;
  }

  /** Throws it, and it cannot steer until it lands. @param {Vector3} velocity */
  launch(velocity) {
    this.#momentum.copy(velocity);
    this.#launched = true;
    this.grounded = false;
    this.floor = "";
  }

  /** Returns the speed at which it has landed, or 0. @param {Wish} wish @param {number} seconds */
  move(wish, seconds) {
    const { gravity, terminal_speed, walk_speed, jump_height, height } = this.#body;
    const [momentum, wasGrounded] = [this.#momentum, this.grounded];
    if (wasGrounded) momentum.set(0, wish.jump ? Math.sqrt(2 * gravity * jump_height) : 0, 0);
    momentum.y = Math.max(momentum.y - gravity * seconds, -terminal_speed);
    const running = new Vector3(wish.x, 0, wish.z).multiplyScalar(this.#launched ? 0 : walk_speed);
    const desired = running.add(momentum).multiplyScalar(seconds);

    this.#capsule.setTranslation({ x: this.feet.x, y: this.feet.y + height / 2, z: this.feet.z });
    const { movement, carried, floor } = this.#collision.computeMovement(this.#controller, this.#capsule, desired);
    this.feet.add(movement);
    this.velocity.copy(movement).divideScalar(seconds);
    this.carried.copy(carried).divideScalar(seconds);

    const metCeiling = desired.y > 0 && movement.y - carried.y < desired.y / 2;
    if (metCeiling) momentum.y = 0;
    this.grounded = this.#controller.computedGrounded() && momentum.y <= 0;
    this.floor = (this.grounded && floor?.actor) || "";
    if (!this.grounded) {
      // It leaves a platform with the platform's velocity.
      if (wasGrounded) momentum.add(this.carried);
      return 0;
    }
    this.#launched = false;
    return -momentum.y;
  }
}
