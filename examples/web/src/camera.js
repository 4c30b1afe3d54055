/** @import { View } from "staffa/three" */
/** @import { Controls } from "./controls.js" */
/** @import { Game } from "./game.js" */
import RAPIER from "@dimforge/rapier3d-compat";
import { MathUtils, PerspectiveCamera, Raycaster, Vector3 } from "three";

/** The camera keeps so many metres from everything, which is more than its near plane needs. */
const clearance = 0.25;
/** The three layer that the level's actors are on, besides the usual one. */
export const actorLayer = 1;

/** Looks at the player from behind, and from no further than the nearest wall or ground. */
export class Camera extends PerspectiveCamera {
  /** Metres from the player's head. */
  reach = Infinity;
  #ray = new Raycaster();

  constructor() {
    super(60, 1, 0.1, 4000);
    this.#ray.layers.set(actorLayer);
  }

  /** @param {Vector3} feet @param {Controls} controls @param {Game} game @param {View} view @param {number} seconds */
  follow(feet, { yaw, pitch, distance }, game, view, seconds) {
    const head = feet.clone().setY(feet.y + 0.8 * game.kernel.world.body.height);
    const back = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitch, yaw);

    // A ball finds what is solid. A ray finds the walls that are only drawn.
    const ball = new RAPIER.Ball(clearance);
    const toSolid = game.physics.castShape(head, { x: 0, y: 0, z: 0, w: 1 }, back, ball, 0, distance, false)?.time_of_impact;
    this.#ray.set(head, back);
    this.#ray.far = (toSolid ?? distance) + clearance;
    const wall = this.#ray.intersectObject(view.group).find((hit) => game.level.fixed.has(view.actorAt(hit) ?? ""));
    const clear = Math.max(0.01, (wall?.distance ?? this.#ray.far) - clearance);

    // It comes in at once, and goes out gently.
    this.reach = Math.min(clear, MathUtils.damp(Math.min(this.reach, distance), distance, 4, seconds));
    this.position.copy(head).addScaledVector(back, this.reach);
    this.lookAt(head);
  }
}
