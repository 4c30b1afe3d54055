// The rules. They need no page, and draw nothing.
/** @import { Event, Kernel, Vec3 } from "staffa" */
/** @import { Wish } from "./character.js" */
import RAPIER from "@dimforge/rapier3d-compat";
import { collide } from "staffa/rapier";
import { Vector3 } from "three";
import { Character } from "./character.js";

/** In metres. */
const [deadlyFall, coinReach, flagReach] = [40, 1.3, 3];
const secondsDead = 1.5;

/** @param {Vec3} v */
const yUp = ([x, y, z]) => new Vector3(x, z, -y);
/** @param {Vector3} v @returns {Vec3} */
const zUp = ({ x, y, z }) => [x, -z, y];
/** @param {string} actor */
const isCoin = (actor) => /(^|\/)coin[^/]*$/i.test(actor);
/** @param {string} actor */
const isFlag = (actor) => /(^|\/)checkpoint[^/]*$/i.test(actor);

export class Game {
  coins = 0;
  /** The kernel has asked that the character be kept still. */
  held = false;
  ticksDead = 0;
  /** Tells the player something. @type {(news: string) => void} */
  say = () => {};
  /** The coins and flags that are loaded. @type {Map<string, Vector3>} */
  #things = new Map();
  /** The flag at which the player comes back to life, or none for the start. */
  #flag = "";
  /** The server has another build than the one that is being played. */
  #outOfDate = false;

  /** @param {Kernel} kernel */
  static async start(kernel) {
    await RAPIER.init();
    const game = new Game(kernel);
    await collide(kernel, RAPIER, game.physics, { adjust: (_collider, actor) => !isCoin(actor) });
    await kernel.attach({ events: (events) => events.forEach((event) => game.#hear(event)) });
    game.#respawn();
    return game;
  }

  /** @param {Kernel} kernel */
  constructor(kernel) {
    this.kernel = kernel;
    this.physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
    this.character = new Character(this.physics, kernel.world.body);
  }

  /** @param {Event} event */
  #hear({ kind, name, position, cell, error }) {
    if (kind === "cleared") this.#things.clear();
    else if (kind === "pawn_held" || kind === "pawn_released") this.held = kind === "pawn_held";
    else if ((kind === "actor_appeared" || kind === "actor_changed") && (isCoin(name) || isFlag(name))) this.#things.set(name, yUp(position));
    else if (kind === "actor_streamed_out" || kind === "actor_destroyed") this.#things.delete(name);
    else if (kind === "folder_changed") this.#outOfDate = true;
    else if (kind === "load_failed" && this.#outOfDate) this.say("The level has been updated. Save, reload the page, and load.");
    else if (kind === "load_failed") this.say(`Cell ${cell} did not load, and will be tried again: ${error}`);
    else if (kind === "fell_through") this.say(`You fell through a floor: cell ${cell} was late. The recording has it.`);
    else if (kind === "passed_through") this.say(`You went through a wall: cell ${cell} was late. The recording has it.`);
  }

  /** @param {Wish} wish */
  tick(wish) {
    // Rapier sees the colliders of the kernel's step after a step of its own.
    this.kernel.step();
    this.physics.step();
    if (this.ticksDead > 0) {
      if (--this.ticksDead === 0) this.reset();
    } else if (!this.held) {
      this.#run(wish);
    }
  }

  /** @param {Wish} wish */
  #run(wish) {
    const { kernel, character } = this;
    const { body, bounds, tick_rate, has_terrain } = kernel.world;
    const impact = character.move(wish, 1 / tick_rate);
    kernel.send({ kind: "move_pawn", to: zUp(character.feet) });
    kernel.send({ kind: "set_velocity", velocity: zUp(character.velocity) });
    const lowest = Math.min(bounds.min[2], (has_terrain && kernel.heights([character.feet.x], [-character.feet.z])[0]) || Infinity);
    if (impact ** 2 > 2 * body.gravity * deadlyFall || character.feet.y < lowest - deadlyFall) this.#die();

    const chest = character.feet.clone().setY(character.feet.y + body.height / 2);
    for (const [actor, at] of this.#things) {
      const distance = at.distanceTo(chest);
      if (distance < coinReach && isCoin(actor)) {
        kernel.send({ kind: "destroy_actor", actor });
        this.#things.delete(actor);
        this.coins++;
      } else if (distance < flagReach && isFlag(actor) && actor !== this.#flag && character.grounded && !this.ticksDead) {
        kernel.send({ kind: "checkpoint" });
        this.#flag = actor;
        this.say("Checkpoint");
      }
    }
  }

  #die() {
    this.ticksDead = Math.ceil(secondsDead * this.kernel.world.tick_rate);
    this.kernel.send({ kind: "set_velocity", velocity: [0, 0, 0] });
    this.say("That was too far to fall.");
  }

  /** Puts the coins back, and the player at the last checkpoint. */
  reset() {
    for (const { name } of this.kernel.inspect().regions) this.kernel.send({ kind: "reset_region", region: name });
    this.#count();
    this.#respawn();
  }

  /** Nothing but coins is ever destroyed here. */
  #count() {
    this.coins = this.kernel.inspect().destroyed;
  }

  #respawn() {
    const [x, y, z] = this.#flag ? this.kernel.actor(this.#flag).position : this.kernel.world.start;
    this.teleport(yUp([x, y, Math.max(z, this.kernel.heights([x], [y])[0] || -Infinity) + 0.3]));
  }

  /** The kernel holds the player until the floor there is solid. @param {Vector3} feet */
  teleport(feet) {
    this.ticksDead = 0;
    this.character.place(feet);
    this.kernel.send({ kind: "teleport", to: zUp(feet) });
    this.kernel.send({ kind: "set_velocity", velocity: [0, 0, 0] });
  }

  /** @returns {{ state: Uint8Array, flag: string }} */
  save() {
    return { state: this.kernel.save(), flag: this.#flag };
  }

  /** @param {ReturnType<Game["save"]>} save */
  async load({ state, flag }) {
    await this.kernel.load(state);
    const { position, held } = this.kernel.pawn();
    [this.#flag, this.held, this.ticksDead] = [flag, held, 0];
    this.character.place(yUp(position));
    this.#count();
  }
}
