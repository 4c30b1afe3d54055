/** @import RAPIER, { Collider, ColliderDesc, RigidBody, Vector, World } from "@dimforge/rapier3d-compat" */
/** @import { Motion } from "../hosts/stage.js" */
/** @import { CellID } from "../index.js" */
/** @import { Owner } from "./index.js" */
import { isSame } from "../hosts/motions.js";

/**
 * What all solids share.
 * @typedef {object} Setting
 * @property {World} world
 * @property {typeof RAPIER.RigidBodyDesc} bodies
 * @property {Map<number, Owner>} owners By the collider's handle.
 * @property {Map<number, Solid>} solids By the collider's handle.
 * @property {number} longestMove The most metres that anything is taken to travel in a tick. More is a jump to elsewhere.
 */

/**
 * A body that slides or turns begins each step so many metres too low, and ends it in its true place. The controller
 * then lifts its character clear before it carries it. Otherwise it often meets the floor again, and takes the ride for a slip.
 */
const clearance = 0.0005;

/** Of a rotation's two quaternions, the one that is the short way from another. @param {Motion["turn"]} from @param {Motion["turn"]} q */
const nearestTo = (from, q) => (from.x * q.x + from.y * q.y + from.z * q.z + from.w * q.w < 0 ? { x: -q.x, y: -q.y, z: -q.z, w: -q.w } : q);

/** @param {Motion["turn"]} q @param {Vector} v */
function rotate(q, v) {
  const [x, y, z] = [2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z), 2 * (q.x * v.y - q.y * v.x)];
  return { x: v.x + q.w * x + q.y * z - q.z * y, y: v.y + q.w * y + q.z * x - q.x * z, z: v.z + q.w * z + q.x * y - q.y * x };
}

/** @param {Motion["turn"]} a @param {Motion["turn"]} b */
const multiply = (a, b) => ({
  x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
  y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
  z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
  w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
});

/** How far a point goes with a solid, from one of its motions to another. @param {Vector} point @param {Motion} from @param {Motion} to */
export function travelOf(point, from, to) {
  const own = { x: point.x - from.shift.x, y: point.y - from.shift.y, z: point.z - from.shift.z };
  const { x, y, z } = rotate(multiply(to.turn, { ...from.turn, w: -from.turn.w }), own);
  return { x: x + to.shift.x - point.x, y: y + to.shift.y - point.y, z: z + to.shift.z - point.z };
}

/**
 * One collider of an actor. It is fixed until it is seen to move, and from then on belongs to a kinematic body.
 * Rapier's character controller takes the velocity of such a body that it touches, and of nothing else.
 */
export class Solid {
  #setting;
  #desc;
  #origin;
  #rotation;
  /** @type {Collider} */
  #collider;
  /** @type {RigidBody | undefined} */
  #body;
  /** Where it is, while it shows. @type {{ motion: Motion, at: Vector } | undefined} */
  #shown;

  /** @param {string} actor @param {ColliderDesc} desc @param {Setting} setting */
  constructor(actor, desc, setting) {
    this.actor = actor;
    this.#setting = setting;
    this.#desc = desc;
    this.#collider = setting.world.createCollider(desc.setEnabled(false));
    this.#origin = this.#collider.translation();
    this.#rotation = this.#collider.rotation();
    setting.owners.set(this.#collider.handle, { actor });
    setting.solids.set(this.#collider.handle, this);
  }

  /** Where it has gone, while it shows. */
  get motion() {
    return this.#shown?.motion;
  }

  /** @param {Motion} motion @param {CellID | undefined} cell */
  show(motion, cell) {
    if (!this.#shown || !isSame(this.#shown.motion, motion)) this.#move(motion);
    this.#collider.setEnabled(true);
    this.#setting.owners.set(this.#collider.handle, { actor: this.actor, cell });
  }

  hide() {
    this.#shown = undefined;
    this.#collider.setEnabled(false);
  }

  free() {
    this.#setting.owners.delete(this.#collider.handle);
    this.#setting.solids.delete(this.#collider.handle);
    if (this.#body) this.#setting.world.removeRigidBody(this.#body);
    else this.#setting.world.removeCollider(this.#collider, true);
  }

  /** @param {Motion} motion */
  #move(motion) {
    const { turn, shift } = motion;
    const { x, y, z } = rotate(turn, this.#origin);
    const at = { x: x + shift.x, y: y + shift.y, z: z + shift.z };
    const rotation = multiply(turn, this.#rotation);
    const { at: from, motion: before = motion } = this.#shown ?? {};
    this.#shown = { motion, at };
    if (from && Math.hypot(at.x - from.x, at.y - from.y, at.z - from.z) <= this.#setting.longestMove) {
      // Rapier takes the body's velocity from this, at its next step.
      const body = this.#body ?? this.#makeKinematic();
      const now = { at: body.translation(), rotation: body.rotation() };
      const slides = at.x !== from.x || at.z !== from.z || !isSame({ turn: before.turn, shift }, motion);
      if (slides) body.setTranslation({ x: now.at.x, y: now.at.y - clearance, z: now.at.z }, true);
      body.setNextKinematicTranslation(at);
      body.setNextKinematicRotation(nearestTo(now.rotation, rotation));
    } else if (this.#body) {
      this.#body.setTranslation(at, true);
      this.#body.setRotation(rotation, true);
    } else {
      this.#collider.setTranslation(at);
      this.#collider.setRotation(rotation);
    }
  }

  /** A collider cannot be given a parent, so it is made again. */
  #makeKinematic() {
    const { world, bodies } = this.#setting;
    const { x, y, z } = this.#collider.translation();
    const desc = bodies.kinematicPositionBased().setTranslation(x, y, z).setRotation(this.#collider.rotation());
    this.free();
    this.#body = world.createRigidBody(desc);
    this.#collider = world.createCollider(this.#desc, this.#body);
    this.#setting.solids.set(this.#collider.handle, this);
    this.#collider.setTranslationWrtParent({ x: 0, y: 0, z: 0 });
    this.#collider.setRotationWrtParent({ x: 0, y: 0, z: 0, w: 1 });
    return this.#body;
  }
}
