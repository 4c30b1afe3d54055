/** @import { Command, Contents, Event, Files, Host, Kernel, World } from "./index.js" */
/** @import { Folder } from "./folder.js" */
/** @import { Module } from "./module.js" */
import { withRetries } from "./download.js";
import { StaffaError } from "./error.js";
import { folderChanged, readEvents } from "./events.js";
import { breathe } from "./folder.js";
import { Packages } from "./packages.js";
import { readPoses } from "./poses.js";

/** A long line lets the page draw after this many milliseconds. */
const stint = 50;

/** JSON would turn NaN into null, and a typed array into an object. @param {string} key @param {unknown} value */
function plain(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new StaffaError("refused", `a command has ${value} at "${key}"; give a finite number`);
  return value instanceof Float32Array || value instanceof Float64Array || value instanceof Int32Array ? [...value] : value;
}

/** The commands of every tick cross as numbers. One that has a flaw goes as JSON, whose reader names it. @param {Command} command */
function directForm(command) {
  if (command?.kind !== "move_pawn" && command?.kind !== "set_velocity") return undefined;
  const [vector, pawn] = [command.kind === "move_pawn" ? command.to : command.velocity, command.pawn ?? ""];
  const sound = Array.isArray(vector) && vector.length === 3 && vector.every(Number.isFinite) && typeof pawn === "string";
  return sound && Object.keys(command).length === ("pawn" in command ? 3 : 2) ? { pawn, vector } : undefined;
}

/** @implements {Kernel} */
export class RunningKernel {
  /** @type {Module | undefined} */
  #open;
  #folder;
  /** Every host wants what never streams, and it is fetched once. @type {Promise<Contents> | undefined} */
  #persistent;
  #packages;
  /** @type {readonly Event[]} */
  #events = [];
  /** The end of the last line or load. @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** @type {object | undefined} */
  #recording;
  #toldOfChange = false;

  /** @param {Module} module @param {Folder} folder */
  constructor(module, folder) {
    module.call("describe");
    /** @type {World} */
    this.world = JSON.parse(module.text());
    this.#open = module;
    this.#folder = folder;
    this.#packages = new Packages(module, folder, this.world);
  }

  /** @param {Module} module @param {Folder} folder @param {boolean} opened False if the opening is pending. */
  static async start(module, folder, opened) {
    const kernel = new RunningKernel(module, folder);
    if (!opened) await kernel.#finish(() => module.call("resume"));
    // The engine compiles this path, and collects what the opening left, now and not in the first step.
    kernel.resync();
    await breathe();
    return kernel;
  }

  get #module() {
    if (!this.#open) throw new StaffaError("stale_handle", "the kernel has been closed; open another");
    return this.#open;
  }

  /** Passes on what the last call has come to. @param {boolean} stepped Whether it took a tick. */
  #deliver(stepped) {
    try {
      if (stepped) this.#packages.tell((this.#events = this.#takeEvents()));
    } finally {
      if (this.#open) this.#packages.serve();
    }
  }

  #takeEvents() {
    const events = readEvents(this.#module, "events");
    if (this.#folder.origin.changed && !this.#toldOfChange) {
      this.#toldOfChange = true;
      events.push(folderChanged);
    }
    return events;
  }

  /** Makes a call, resumes it until it ends, and gives its answer. @param {() => boolean} begin */
  #finish(begin) {
    const turn = this.#turn.then(async () => {
      let rested = performance.now();
      /** A host's mistake must not leave the call pending. @type {unknown[]} */
      const mistakes = [];
      for (let call = begin; ; call = () => this.#module.call("resume")) {
        const { done, answer, stepped, failure } = this.#attempt(call);
        try {
          this.#deliver(stepped);
        } catch (error) {
          mistakes[0] ??= error;
        }
        if (failure || (done && mistakes.length)) throw failure ?? mistakes[0];
        if (done) return answer ? JSON.parse(answer) : undefined;
        if (!stepped) await this.#packages.progress();
        if (performance.now() - rested > stint) {
          await breathe();
          rested = performance.now();
        }
      }
    });
    this.#turn = turn.catch(() => {});
    return turn;
  }

  /** A line may take a tick and then fail, as one that never settles does. @param {() => boolean} call */
  #attempt(call) {
    const module = this.#module;
    const before = module.steps();
    try {
      return { done: call(), answer: module.text(), stepped: module.steps() !== before };
    } catch (failure) {
      return { failure, stepped: module.steps() !== before };
    }
  }

  /** @param {string} what */
  #query(what, name = "") {
    return JSON.parse(this.#says("query", `${what} ${name}`));
  }

  /** @param {string} call */
  #says(call, input = "") {
    this.#module.write(input).call(call);
    return this.#module.text();
  }

  get tick() {
    return Number(this.#says("tick"));
  }

  /** @param {Command} command */
  send(command) {
    const direct = directForm(command);
    if (direct) this.#module.write(direct.pawn).call(command.kind, ...direct.vector);
    else this.#module.write(JSON.stringify(command, plain) ?? "").call("send");
  }

  /** @param {string} line */
  do(line) {
    return this.#finish(() => this.#module.write(String(line)).call("do"));
  }

  /** @returns {void | Promise<void>} */
  step() {
    const stepped = this.#module.call("step");
    this.#deliver(stepped);
    if (!stepped) return Promise.resolve(this.#packages.progress()).then(() => this.step());
  }

  events() { return this.#events; }
  resync() { return readEvents(this.#module, "resync"); }
  hash() { return this.#says("hash"); }
  settled() { return this.#query("settled"); }
  pawn(name = "") { return this.#query("pawn", name); }
  pawns() { return this.#query("pawns"); }
  cells() { return this.#query("cells"); }
  /** @param {string} name */
  actor(name) { return this.#query("actor", name); }
  actors(glob = "") { return this.#query("actors", glob); }
  poses() { return readPoses(this.#module, this.world); }
  moved() { return this.#query("moved"); }
  stats() { return this.#query("stats"); }
  streaming() { return this.#query("streaming"); }
  disk() { return this.#query("disk"); }
  layers() { return this.#query("layers"); }
  /** @param {string} layer */
  tiles(layer) { return this.#query("tiles", layer); }
  /** @param {number[]} low @param {number[]} high */
  solidProps(low, high) { return this.#query("solid_props", `${low},${high}`); }
  /** @param {string} mesh */
  propColliders(mesh) { return this.#query("prop_colliders", mesh); }
  bans() { return this.#query("bans"); }
  lastReset() { return this.#query("last_reset"); }
  inspect() { return this.#query("inspect"); }

  /** @param {ArrayLike<number>} xs @param {ArrayLike<number>} ys */
  heights(xs, ys) {
    if (xs.length !== ys.length) throw new StaffaError("refused", `there are ${xs.length} xs and ${ys.length} ys; give one of each for every point`);
    this.#module.write(new Uint8Array(Float64Array.from(xs).buffer), new Uint8Array(Float64Array.from(ys).buffer)).call("heights");
    return new Float64Array(this.#module.bytes(8 * xs.length).buffer);
  }

  /** @param {readonly number[]} loaded */
  far(loaded) {
    this.#module.write(new Uint8Array(Int32Array.from(loaded).buffer)).call("far");
    const numbers = new Int32Array(this.#module.bytes(8 * this.#module.count).buffer);
    return Array.from({ length: numbers.length / 2 }, (_, i) => ({ index: numbers[2 * i], shown: numbers[2 * i + 1] }));
  }

  save() {
    this.#module.call("save");
    return this.#module.bytes();
  }

  /** @param {Uint8Array | ArrayBuffer} save */
  async load(save) {
    if (!(save instanceof Uint8Array || save instanceof ArrayBuffer)) throw new StaffaError("refused", "a save is bytes; pass the Uint8Array that save gave");
    const bytes = new Uint8Array(save);
    return this.#finish(() => this.#module.write(bytes).call("load"));
  }

  record({ keepLast = 0 } = {}) {
    this.#module.call("record", keepLast);
    const take = (/** @type {boolean} */ stop) => {
      if (this.#recording !== recording) throw new StaffaError("stale_handle", "this recording has ended; start another");
      if (stop) this.#recording = undefined;
      this.#module.call("recording", Number(stop));
      return this.#module.bytes();
    };
    const recording = { bytes: () => take(false), stop: () => take(true) };
    this.#recording = recording;
    return recording;
  }

  /** @param {Host} host */
  async attach(host) {
    this.#module.call("tick"); // It throws once the kernel is closed.
    await this.#packages.attach(host, () => this.resync());
  }

  /** @param {Host} host */
  detach(host) { this.#packages.detach(host); }

  /** @param {Files} files @param {AbortSignal} [signal] */
  async read(files, signal) {
    const module = this.#module;
    const read = () => withRetries(() => this.#folder.read(module, files, signal), signal);
    if (files !== this.world.persistent || signal) return read();
    this.#persistent ??= read().catch((error) => {
      this.#persistent = undefined;
      throw error;
    });
    return this.#persistent;
  }

  close() {
    const module = this.#open;
    if (!module) return;
    this.#open = undefined;
    try {
      this.#packages.close();
    } finally {
      module.call("close");
    }
  }
}
