/** @import { CellID, Contents, Event, Files, Kernel, MovedActor, Package } from "../index.js" */
import { motionOf, Motions } from "./motions.js";

/** A turn and then a shift, with Y up. @typedef {{ turn: { x: number, y: number, z: number, w: number }, shift: { x: number, y: number, z: number } }} Motion */
/**
 * What a host makes of an actor's part. It starts hidden.
 * @typedef {object} Piece
 * @property {string} actor
 * @property {(motion: Motion, cell: CellID | undefined) => void} show It may be called again, to move it.
 * @property {() => void} hide
 */
/** @typedef {{ pieces: Piece[], free(): void }} Made */
/** @typedef {{ make(contents: Contents): Made | Promise<Made>, spawn(actor: MovedActor): Made | undefined }} Maker */
/**
 * A package, for as long as the kernel or a moved actor needs it.
 * @typedef {object} Source
 * @property {string} key
 * @property {CellID | undefined} cell None for what never streams.
 * @property {Set<unknown>} users
 * @property {Promise<void>} ready
 * @property {Made} [made]
 */

/** @type {Motion} */
const atRest = { turn: { x: 0, y: 0, z: 0, w: 1 }, shift: { x: 0, y: 0, z: 0 } };
/** A moved actor's package that did not arrive is asked for again after so many milliseconds. */
const retryWait = 1000;

/** Decides which pieces of a level are there, and where. Drawing and collision both go by it, so they agree. */
export class Stage {
  #kernel;
  #maker;
  #motions;
  /** By cell. @type {Map<string, Source>} */
  #sources = new Map();
  /** @type {Set<string>} */
  #shownCells = new Set();
  /** @type {Set<string>} */
  #present = new Set();
  /** @type {Map<string, { actor: MovedActor, homes: Source[], spawned?: Made }>} */
  #moved = new Map();
  /** Each actor's pieces, with the cell that has each. @type {Map<string, Map<Piece, CellID | undefined>>} */
  #pieces = new Map();
  #retryAt = Infinity;

  /** @param {Kernel} kernel @param {Maker} maker */
  constructor(kernel, maker) {
    this.#kernel = kernel;
    this.#maker = maker;
    this.#motions = new Motions(kernel);
  }

  /** Fetches what never streams. */
  start() {
    return this.#take(undefined, this, this.#kernel.world.persistent).ready;
  }

  /** @param {Package} pack */
  prepare(pack) {
    return this.#take(pack.cell, pack, pack).ready;
  }

  /** @param {Package} pack */
  release(pack) {
    this.#drop(this.#sources.get(`${pack.cell}`), pack);
  }

  /** @param {CellID | undefined} cell @param {unknown} user @param {Files | Package} from */
  #take(cell, user, from) {
    const key = `${cell}`;
    const source = this.#sources.get(key) ?? { key, cell, users: new Set(), ready: Promise.resolve() };
    if (!source.users.size) {
      this.#sources.set(key, source);
      source.ready = this.#make(source, from);
    }
    source.users.add(user);
    return source;
  }

  /** @param {Source} source @param {Files | Package} from */
  async #make(source, from) {
    try {
      source.made = await this.#maker.make("cell" in from ? await from : await this.#kernel.read(from));
    } catch (error) {
      if (this.#sources.get(source.key) === source) this.#sources.delete(source.key);
      source.users.clear();
      throw error;
    }
    if (source.users.size) this.#add(source.made, source.cell);
    else source.made.free();
  }

  /** @param {Source | undefined} source @param {unknown} user */
  #drop(source, user) {
    if (!source?.users.delete(user) || source.users.size) return;
    this.#sources.delete(source.key);
    if (source.made) this.#remove(source.made);
  }

  /** @param {Made} made @param {CellID | undefined} cell */
  #add(made, cell) {
    for (const piece of made.pieces) this.#pieces.set(piece.actor, (this.#pieces.get(piece.actor) ?? new Map()).set(piece, cell));
    for (const piece of made.pieces) this.#place(piece, cell);
  }

  /** @param {Made} made */
  #remove(made) {
    for (const piece of made.pieces) {
      const pieces = this.#pieces.get(piece.actor);
      if (pieces?.delete(piece) && !pieces.size) this.#pieces.delete(piece.actor);
    }
    made.free();
  }

  /** @param {Piece} piece @param {CellID | undefined} home */
  #place(piece, home) {
    const moved = this.#moved.get(piece.actor)?.actor;
    const cell = moved && !moved.persistent ? moved.cell : home;
    const motion = moved ? motionOf(moved) : (this.#motions.of(piece.actor) ?? atRest);
    if (this.#present.has(piece.actor) && (!cell || this.#shownCells.has(`${cell}`))) piece.show(motion, cell);
    else piece.hide();
  }

  /** @param {readonly Event[]} events */
  events(events) {
    /** The actors to place again. @type {Set<string>} */
    const touched = new Set();
    let stirred = performance.now() >= this.#retryAt;
    for (const { kind, name, cell } of events) {
      if (kind === "cleared") {
        for (const actor of this.#present) touched.add(actor);
        this.#present.clear();
        this.#shownCells.clear();
        stirred = true;
      } else if (kind === "cell_shown" || kind === "cell_hidden") {
        this.#shownCells[kind === "cell_shown" ? "add" : "delete"](`${cell}`);
        for (const piece of this.#sources.get(`${cell}`)?.made?.pieces ?? []) touched.add(piece.actor);
        for (const actor of this.#moved.keys()) touched.add(actor);
      } else if (kind === "actor_appeared" || kind === "actor_changed" || kind === "actor_streamed_out" || kind === "actor_destroyed") {
        this.#present[kind === "actor_appeared" || kind === "actor_changed" ? "add" : "delete"](name);
        touched.add(name);
        stirred = true;
      }
    }
    this.#motions.follow(touched);
    if (stirred) this.#follow(this.#kernel.moved());
    for (const actor of touched) for (const [piece, home] of this.#pieces.get(actor) ?? []) this.#place(piece, home);
  }

  /** Keeps each moved actor's own packages, though their cells may be far away by now. @param {MovedActor[]} actors */
  #follow(actors) {
    const before = this.#moved;
    this.#moved = new Map();
    this.#retryAt = Infinity;
    for (const actor of actors) {
      const old = before.get(actor.name);
      // A spawned actor's name may be used again, for another class.
      const same = old?.actor.class === actor.class;
      if (same) before.delete(actor.name);
      const homes = actor.homes.map((index) => this.#borrow(index, actor.name));
      const spawned = same ? old.spawned : actor.spawned ? this.#maker.spawn(actor) : undefined;
      this.#moved.set(actor.name, { actor, homes, spawned });
      if (spawned && !same) this.#add(spawned, undefined);
    }
    for (const { actor, homes, spawned } of before.values()) {
      for (const home of homes) this.#drop(home, actor.name);
      if (spawned) this.#remove(spawned);
    }
  }

  /** @param {number} index @param {string} actor */
  #borrow(index, actor) {
    const { id, package: files } = this.#kernel.world.cells[index];
    const source = this.#take(id, actor, files);
    if (!source.made) source.ready.catch(() => (this.#retryAt = performance.now() + retryWait));
    return source;
  }

  dispose() {
    this.#follow([]);
    this.#drop(this.#sources.get("undefined"), this);
  }
}
