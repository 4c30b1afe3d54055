// Space is the kernel's: metres, Z up. The folder's GLB files have Y up: their (x, y, z) is our (x, -z, y).
import type {
  ActorStatus, Ban, CellID, CellStatus, Command, Disk, ErrorCode, EventKind, FarGroup, Files, Inspection, LayerStatus,
  LoadReport, MovedActor, Pawn, PropCollider, Quat, ResetReport, SolidProp, Stats, Streaming, TileStatus, Vec3, World,
} from "./protocol.js";

export type * from "./protocol.js";

/** Opens a folder that `staffa build` wrote: a URL, or in Node also a path. */
export function open(folder: string | URL, options?: Options): Promise<Kernel>;

export interface Options {
  /** Loads end when their bytes are ready, and hex work is spread over ticks. Otherwise the simulated disk decides, and runs repeat. */
  realTime?: boolean;
  /** Keys of the world file, as `KEY=VALUE`: those under `streaming`, `disk` and `pawn`, `tick_rate` and `partition.mode`. */
  sets?: string[];
  /** Reads the whole level's collision at the start, which `drop`, `pawn_landed`, `fell_through` and `passed_through` need. By default, unless `realTime`. */
  floors?: boolean;
  /** With false no package is fetched, and only the simulated disk runs. */
  packages?: boolean;
  /** Fetches every file of the folder, in place of the platform's own. */
  fetch?: (url: URL, init: { signal?: AbortSignal; cache?: RequestCache }) => Promise<Response>;
  /** A request fails after so many seconds with no bytes (10), and is tried again. */
  timeout?: number;
  /** Where `staffa.wasm` is, if not in this package, or the compiled module. */
  wasm?: string | URL | WebAssembly.Module;
}

/** Whatever this package throws. The kernel has not changed, and goes on. */
export class StaffaError extends Error {
  constructor(code: ErrorCode, message: string);
  readonly code: ErrorCode;
}

/** A running world. */
export interface Kernel {
  /** What the folder holds. It never changes. */
  readonly world: World;
  /** The steps so far. */
  readonly tick: number;

  /** Applies a command at once, as in `send({ kind: "move_pawn", to: [0, 0, 5] })`. Its events come with the next step's. */
  send(command: Command): void;
  /** Carries out a line of the console, and gives its answer if it has one. Lines take turns. */
  do(line: string): Promise<Record<string, unknown> | undefined>;
  /**
   * Advances one tick, and tells the hosts. In real time it is always done when it returns.
   * Otherwise it returns a promise if it must first wait for a package, so await it.
   */
  step(): void | Promise<void>;
  /** The events of the last step, and of the commands before it. */
  events(): readonly Event[];
  /** Events that build the present from nothing, starting with `cleared`. */
  resync(): readonly Event[];
  /** Sums up the state in 16 hexadecimal digits, the same as in Go and C. */
  hash(): string;
  /** Whether nothing is wanted, moving or in flight. */
  settled(): boolean;

  /** One pawn; by default the player. */
  pawn(name?: string): Pawn;
  pawns(): Pawn[];
  cells(): CellStatus[];
  /** An actor's record. The end of its path is enough where only one actor has it. */
  actor(name: string): ActorStatus;
  /** The records of the actors whose names match a glob, or of all, loaded or not. */
  actors(glob?: string): ActorStatus[];
  /** Where each loaded actor of `world.animated` is. Clips send no events, so ask after each step. */
  poses(): Pose[];
  /** The loaded actors that were moved or spawned, and where their parts are to be found. */
  moved(): MovedActor[];
  stats(): Stats;
  streaming(): Streaming;
  disk(): Disk;
  layers(): LayerStatus[];
  tiles(layer: string): TileStatus[];
  /** The solid props that may enter an area, whether or not they show yet. It holds until `solids_changed` or `cleared`. */
  solidProps(low: [x: number, y: number], high: [x: number, y: number]): SolidProp[];
  /** The collision of a mesh round its pivot, with Z up. It is empty if no layer makes the mesh solid. */
  propColliders(mesh: string): PropCollider[];
  bans(): Ban[];
  lastReset(): ResetReport;
  inspect(): Inspection;
  /**
   * The groups of `world.far` to have now, given those that you have loaded. `read` the ones that you lack, and free or
   * abort any that is not listed. `staffa/three` does all this.
   */
  far(loaded: readonly number[]): FarGroup[];
  /** The terrain's height at each (x, y), or NaN where there is none. */
  heights(xs: ArrayLike<number>, ys: ArrayLike<number>): Float64Array;

  /** The whole state, as Go's `Kernel.Save` writes it. */
  save(): Uint8Array<ArrayBuffer>;
  /** Fetches the packages that a save has resident, then replaces the state. The next events start with `cleared`. In real time the game may step meanwhile. */
  load(save: Uint8Array): Promise<LoadReport>;
  /** Starts a recording for `staffa replay`, and ends any earlier one. `keepLast` forgets all but so many seconds. */
  record(options?: { keepLast?: number }): Recording;

  /** Adds something that draws or collides. It prepares what is resident, is told the present, and follows from then on. */
  attach(host: Host): Promise<void>;
  /** Releases all that a host has prepared, and tells it no more. */
  detach(host: Host): void;
  /** Fetches and checks files that do not stream: `world.persistent`, a mesh's `prop`, or one of `world.far`. */
  read(files: Files, signal?: AbortSignal): Promise<Contents>;

  /** Releases every package and ends the kernel. It may be called twice. */
  close(): void;
}

/** Something that draws or collides. The kernel asks for a package; this library fetches and checks it; each host prepares it. */
export interface Host {
  /** Makes a package ready, and may take its time. The load ends when every host is done. If one throws, it fails and is tried again. */
  prepare?(pack: Package): unknown;
  /** Frees a package. It follows every `prepare` that did not throw, once that has ended, with the same object. */
  release?(pack: Package): void;
  /** Is given each step's events. Show a prepared package at `cell_shown` or `proxy_shown`, and forget what shows at `cleared`. */
  events?(events: readonly Event[]): void;
}

/** Where an animated actor is. */
export interface Pose {
  readonly name: string;
  readonly position: Vec3;
  readonly rotation: Quat;
  /** `turn`, and then `shift`, take it from where its package has it to where it is. */
  readonly turn: Quat;
  readonly shift: Vec3;
}

export interface File {
  /** From the folder, as in `cells/z3.glb`. */
  readonly path: string;
  /** The whole of its buffer. Hosts share it, so do not change or transfer it. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export interface Contents {
  /** GLB files: one, or for a proxy one for each level, finest first. Each has all of its meshes inside. */
  readonly files: readonly File[];
  /** The images that they name by relative URIs. An image that several packages have is fetched once. */
  readonly textures: readonly File[];
}

/** A cell's full data, or all its proxies. */
export interface Package extends Contents {
  readonly cell: CellID;
  readonly proxy: boolean;
  /** Aborts when the kernel no longer wants it. */
  readonly signal: AbortSignal;
}

/** A consequence. Its kind says which fields are set; the others are zero. */
export interface Event {
  /** `folder_changed` says, once, that the server has another build than the one that was opened. A game's own kinds have a dot. */
  readonly kind: EventKind | "folder_changed" | `${string}.${string}`;
  /** Of the pawn, actor, layer, ban or region. */
  readonly name: string;
  readonly position: Vec3;
  readonly cell: CellID;
  readonly proxy: boolean;
  /** An index into the level's actors, or -1. */
  readonly actor: number;
  /** A batch's handle, from `batch_created` until `batch_removed` or `cleared`. */
  readonly batch: number;
  /** The batch's index into `world.layers`. */
  readonly layer: number;
  /** The batch's index into `world.meshes`. */
  readonly mesh: number;
  /** Whether the batch lies in a ban. */
  readonly ghost: boolean;
  readonly index: number;
  readonly from: number;
  readonly value: number;
  /**
   * Eight numbers for each instance: its offset from the batch's position, a quaternion (x, y, z, w) and a scale.
   * This is a view of the kernel's memory: copy it before the next call to the kernel.
   */
  readonly instances: Float32Array;
  /**
   * Four numbers for each instance: a factor on its scale along the mesh's own up axis, and a linear tint (r, g, b).
   * It is null unless the layer has stretch or tint, and is a view as `instances` is.
   */
  readonly variations: Float32Array | null;
  /** Why a load failed. */
  readonly error: string;
}

export interface Recording {
  /** The recording so far, as a whole file. It goes on. */
  bytes(): Uint8Array<ArrayBuffer>;
  /** Ends the recording, and returns it. */
  stop(): Uint8Array<ArrayBuffer>;
}
