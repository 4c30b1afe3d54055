/** @import { Collider, KinematicCharacterController, Vector } from "@dimforge/rapier3d-compat" */
/** @import { Motion } from "../hosts/stage.js" */
/** @import { Kernel } from "../index.js" */
/** @import { Filter, Movement } from "./index.js" */
/** @import { Setting, Solid } from "./solid.js" */
import { isSame } from "../hosts/motions.js";
import { travelOf } from "./solid.js";

/** Where a character's last move ended, and where its floor was then. @typedef {{ at: Vector, tick: number, floor: Solid, motion: Motion }} Footing */

const [still, down] = [{ x: 0, y: 0, z: 0 }, { x: 0, y: -1, z: 0 }];
/** In metres. A character that is further than this from where its last move ended has been put there by the game. */
const slack = 0.1;
/** A character that has stalled on a floor makes its move so many metres above it. */
const hop = 0.002;

/** @param {Vector} a @param {Vector} b */
const add = (a, b) => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
/** @param {Vector} a @param {Vector} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/**
 * Whether nothing but a level floor has stopped a character. When rounding tilts a floor's normal by a hair,
 * Rapier can meet that floor again at every try, and get nowhere.
 * @param {KinematicCharacterController} controller @param {Vector} desired @param {Vector} moved
 */
function isStalled(controller, desired, moved) {
  if (Math.hypot(moved.x, moved.z) >= 0.99 * Math.hypot(desired.x, desired.z)) return false;
  for (let i = 0; i < controller.numComputedCollisions(); i++) {
    if ((controller.computedCollision(i)?.normal1.y ?? 0) < 0.9999) return false;
  }
  return true;
}

/**
 * Carries characters on platforms. Rapier's controller takes the velocity of a floor only while it touches it, and a
 * floor that sinks has gone by then. So a character is first moved as its floor has moved, and then as it wishes.
 */
export class Riders {
  #kernel;
  #setting;
  /** @type {WeakMap<Collider, Footing>} */
  #footings = new WeakMap();

  /** @param {Kernel} kernel @param {Setting} setting */
  constructor(kernel, setting) {
    this.#kernel = kernel;
    this.#setting = setting;
  }

  /** @param {KinematicCharacterController} controller @param {Collider} collider @param {Vector} desired @param {Filter} filter @returns {Movement} */
  move(controller, collider, desired, { flags, groups, predicate }) {
    const { world, solids, owners } = this.#setting;
    const compute = (/** @type {Vector} */ way, meets = predicate) => {
      controller.computeColliderMovement(collider, way, flags, groups, meets);
      return controller.computedMovement();
    };
    const start = collider.translation();
    const ride = this.#rideOf(collider, start);
    const { timestep } = world;
    let [carried, own] = [still, still];
    try {
      if (ride) {
        world.timestep = 0; // Or Rapier would carry it a second time.
        carried = compute(ride.travel, (other) => solids.get(other.handle)?.actor !== ride.actor && (predicate?.(other) ?? true));
        collider.setTranslation(add(start, carried));
      }
      own = compute(desired);
      if (isStalled(controller, desired, own)) {
        const across = compute({ x: desired.x, y: hop, z: desired.z });
        collider.setTranslation(add(start, add(carried, across)));
        own = add(across, compute({ x: 0, y: desired.y - across.y, z: 0 }));
      }
    } finally {
      world.timestep = timestep;
      collider.setTranslation(start);
    }

    const movement = add(carried, own);
    const at = add(start, movement);
    const reach = controller.offset() + slack;
    const under = controller.computedGrounded()
      ? world.castShape(at, collider.rotation(), down, collider.shape, 0, reach, false, flags, groups, collider, undefined, predicate)?.collider
      : undefined;
    const floor = under && solids.get(under.handle);
    if (floor?.motion) this.#footings.set(collider, { at, tick: this.#kernel.tick, floor, motion: floor.motion });
    else this.#footings.delete(collider);
    return { movement, carried: { ...carried }, floor: under && owners.get(under.handle) };
  }

  /** How far the floor has taken a character since its last move, if at all. @param {Collider} collider @param {Vector} at */
  #rideOf(collider, at) {
    const footing = this.#footings.get(collider);
    const motion = footing?.floor.motion;
    if (!motion || isSame(motion, footing.motion) || distance(at, footing.at) > slack) return undefined;
    const travel = travelOf(at, footing.motion, motion);
    // A character that the guard has held catches up with its platform.
    const ticks = Math.max(1, this.#kernel.tick - footing.tick);
    return distance(travel, still) <= ticks * this.#setting.longestMove ? { travel, actor: footing.floor.actor } : undefined;
  }
}
