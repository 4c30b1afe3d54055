// The rules. They need no page, and draw nothing.
/** @import { World } from "@dimforge/rapier3d-compat" */
/** @import { Event, Kernel, Vec3 } from "staffa" */
/** @import { Collision } from "staffa/rapier" */
/** @import { Vector3 } from "three" */
/** @import { Wish } from "./character.js" */
import RAPIER from "@dimforge/rapier3d-compat";
import { collide } from "staffa/rapier";
import { Character } from "./character.js";
import { checkpointOf, coinOf, summitOf, survey, yUp, zUp } from "./level.js";

/** In metres. */
const [deadlyFall, dropHeight, coinReach, checkpointReach] = [45, 34, 1.3, 3];
const secondsDead = 1.5;
/** It takes the player from the demo's pad to the ramp, as the link in the demo's world file does. */
const padVelocity = yUp([2.53, -2.53, 11.91]);

/** `news` passes. What came `late`, and an `error`, stay on screen. @typedef {"news" | "late" | "error"} Topic */

export class Game {
  coins = 0;
  /** The kernel has asked that the character be kept still. */
  held = false;
  ticksDead = 0;
  /** Tells the player something. @type {(text: string, topic?: Topic) => void} */
  say = () => {};
  /** The parts of coins and checkpoints that are loaded. @type {Map<string, Vector3>} */
  #things = new Map();
  /** The last checkpoint, and where the player stood on reaching it. @type {{ name: string, feet: Vec3 } | undefined} */
  #checkpoint;
  #summitReached = false;
  /** The cell for which the guard holds the player, if it does. */
  #lateCell = "";
  /** The server has another build than the one that is being played. */
  #outOfDate = false;
  /** The world before anything happened. */
  #newGame;

  /** @param {Kernel} kernel */
  static async start(kernel) {
    await RAPIER.init();
    const physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
    const collision = await collide(kernel, RAPIER, physics, { adjust: (_collider, actor) => !coinOf(actor) });
    const game = new Game(kernel, physics, collision);
    await kernel.attach({ events: (events) => events.forEach((event) => game.#hear(event)) });
    game.#respawn();
    return game;
  }

  /** @param {Kernel} kernel @param {World} physics @param {Collision} collision */
  constructor(kernel, physics, collision) {
    this.kernel = kernel;
    this.physics = physics;
    this.level = survey(kernel);
    this.character = new Character(physics, collision, kernel.world.body);
    this.#newGame = this.level.hasUntaggedCoins ? kernel.save() : undefined;
  }

  /** @param {Event} event */
  #hear({ kind, name, position, cell, index, value, error }) {
    switch (kind) {
      case "cleared":
        return this.#things.clear();
      case "actor_appeared":
      case "actor_changed":
        if (coinOf(name) || checkpointOf(name)) this.#things.set(name, yUp(position));
        return;
      case "actor_streamed_out":
      case "actor_destroyed":
        return this.#things.delete(name);
      case "pawn_held":
        this.held = true;
        this.#lateCell = index ? `${cell}` : ""; // A teleport holds the player too.
        return;
      case "pawn_released":
        this.held = false;
        if (this.#lateCell) this.say(`The guard held you for ${value.toFixed(1)} s, until cell ${this.#lateCell} had loaded.`, "late");
        return;
      case "fell_through":
        return this.say(`You fell through a floor, because cell ${cell} had not loaded.`, "late");
      case "passed_through":
        return this.say(`You went through a wall, because cell ${cell} had not loaded.`, "late");
      case "folder_changed":
        this.#outOfDate = true;
        return;
      case "load_failed":
        if (this.#outOfDate) return this.say("The level has been updated. Save, reload the page, and load.", "error");
        return this.say(`Cell ${cell} did not load, and will be tried again: ${error}`, "error");
    }
  }

  /** @param {Wish} wish */
  tick(wish) {
    // Rapier sees the colliders of the kernel's step after a step of its own.
    this.kernel.step();
    this.physics.step();
    if (this.ticksDead > 0) {
      this.ticksDead--;
      if (!this.ticksDead) this.reset().catch((error) => this.say(error.message, "error"));
    } else if (!this.held) {
      this.#move(wish);
      if (!this.ticksDead) this.#touch();
    }
  }

  /** @param {Wish} wish */
  #move(wish) {
    const { kernel, character } = this;
    const { body, bounds, tick_rate } = kernel.world;
    const impact = character.move(wish, 1 / tick_rate);
    kernel.send({ kind: "move_pawn", to: zUp(character.feet) });
    kernel.send({ kind: "set_velocity", velocity: zUp(character.velocity) });

    const lowest = Math.min(bounds.min[2], this.terrainAt(character.feet) ?? Infinity);
    if (impact ** 2 > 2 * body.gravity * deadlyFall || character.feet.y < lowest - deadlyFall) {
      this.ticksDead = Math.ceil(secondsDead * tick_rate);
      kernel.send({ kind: "set_velocity", velocity: [0, 0, 0] });
      this.say("That was too far to fall.");
    }
  }

  #touch() {
    const { kernel, character } = this;
    if (this.level.pads.has(character.floor)) character.launch(padVelocity);
    if (summitOf(character.floor) && !this.#summitReached) {
      this.#summitReached = true;
      this.say(`You have reached the summit, with ${this.coins} of ${this.level.coins.size} coins.`);
    }
    const chest = character.feet.clone().setY(character.feet.y + kernel.world.body.height / 2);
    for (const [actor, at] of this.#things) {
      const distance = at.distanceTo(chest);
      if (distance < coinReach && coinOf(actor)) this.#take(coinOf(actor));
      else if (distance < checkpointReach && checkpointOf(actor)) this.#reach(checkpointOf(actor));
    }
  }

  /** @param {string} coin */
  #take(coin) {
    for (const actor of this.level.coins.get(coin) ?? []) {
      // In a tagged level, the children have gone with their parent.
      if (!this.#isDestroyed(actor)) this.kernel.send({ kind: "destroy_actor", actor });
      this.#things.delete(actor);
    }
    this.coins++;
  }

  /** @param {string} name */
  #reach(name) {
    const { grounded, carried, feet } = this.character;
    if (name === this.#checkpoint?.name || !grounded || carried.length() > 0) return;
    this.kernel.send({ kind: "checkpoint" });
    this.#checkpoint = { name, feet: zUp(feet) };
    this.say("Checkpoint");
  }

  /** @param {string} actor */
  #isDestroyed(actor) {
    return this.kernel.actor(actor).presence === "destroyed";
  }

  #countCoins() {
    this.coins = [...this.level.coins.values()].filter(([actor]) => this.#isDestroyed(actor)).length;
  }

  /** The terrain's height, where there is any. @param {Vector3} place */
  terrainAt({ x, z }) {
    const [height] = this.kernel.heights([x], [-z]);
    return this.kernel.world.has_terrain && !Number.isNaN(height) ? height : undefined;
  }

  /** Puts the coins back, and the player at the last checkpoint. */
  async reset() {
    const { kernel } = this;
    if (this.#newGame) {
      // No region has these coins, so the whole world starts again.
      const streaming = kernel.streaming();
      await kernel.load(this.#newGame);
      kernel.send({ kind: "set_streaming", streaming });
      this.held = kernel.pawn().held;
    }
    for (const { name } of kernel.inspect().regions) kernel.send({ kind: "reset_region", region: name });
    this.#summitReached = false;
    this.#countCoins();
    this.#respawn();
  }

  #respawn() {
    const feet = yUp(this.#checkpoint?.feet ?? this.kernel.world.start);
    this.teleport(feet.setY(Math.max(feet.y, this.terrainAt(feet) ?? -Infinity) + 0.2));
  }

  /** Starts a fall that can be survived: onto the demo's jetty, or else onto where the player is. */
  drop() {
    const target = this.level.jetty ? yUp(this.level.jetty) : this.character.feet.clone();
    this.teleport(target.setY(target.y + dropHeight));
  }

  /** The kernel holds the player until the cells round that place are solid. @param {Vector3} feet */
  teleport(feet) {
    this.ticksDead = 0;
    this.character.place(feet);
    this.kernel.send({ kind: "teleport", to: zUp(feet) });
    this.kernel.send({ kind: "set_velocity", velocity: [0, 0, 0] });
  }

  save() {
    return { state: this.kernel.save(), checkpoint: this.#checkpoint };
  }

  /** @param {ReturnType<Game["save"]>} save */
  async load({ state, checkpoint }) {
    await this.kernel.load(state);
    const { position, held } = this.kernel.pawn();
    this.#checkpoint = checkpoint;
    this.#summitReached = false;
    this.held = held;
    this.ticksDead = 0;
    this.character.place(yUp(position));
    this.#countCoins();
  }
}
