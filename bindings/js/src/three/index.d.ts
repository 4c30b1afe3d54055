// The group has Y up, as the folder's files do: its (x, y, z) is the kernel's (x, -z, y).
import type { Group, Intersection, Line, Mesh, Object3D, Points, Texture, Vector3Like } from "three";
import type { Kernel, MovedActor, Options as KernelOptions } from "../index.js";

/** Opens a built folder in real time, and draws it round a camera. The view's `update` runs the kernel. */
export function stream(folder: string | URL, options?: Options & Omit<KernelOptions, "realTime">): Promise<View>;

/** Draws a kernel that the game runs itself. */
export function draw(kernel: Kernel, options?: Options): Promise<View>;

export interface Options {
  /** Terrain is sampled every `spacing` (2 m) within `radius` (256 m), and more coarsely as far as the level reaches. Its UVs are metres. */
  terrain?: false | { spacing?: number; radius?: number };
  /** The level's own lights. Of each type, the `limit` (16) that are nearest shine. With `false` you light the level yourself. */
  lights?: false | { limit?: number };
  /** Shows, see-through, what would stand in a ban. */
  ghosts?: boolean;
  /** three's `KTX2Loader`, once you have called its `detectSupport`. Without it, surfaces with KTX2 textures show untextured. */
  ktx2Loader?: { parse(buffer: ArrayBuffer, onLoad: (texture: Texture) => void, onError: (error: unknown) => void): void };
  /** Sees each surface before it is first drawn, to change its material, geometry or shadows. A material that you bring is yours to dispose of. */
  adjust?(surface: Surface, role: Role): void;
  /** Gives a spawned actor a look, round its origin. It is taken out when the actor goes, and is yours to dispose of. */
  spawn?(actor: MovedActor): Object3D | undefined;
}

export type Surface = Mesh | Line | Points;
export type Role = "actor" | "proxy" | "prop" | "terrain";

export interface View {
  readonly kernel: Kernel;
  /** Add it to a scene. */
  readonly group: Group;
  /**
   * Call it in every frame, with a camera or a position. The terrain and the lights follow that, and skins and morphs take the kernel's tick.
   * After `stream` the player's pawn does too, and the kernel catches up with `seconds`: by default, the time since the last call.
   */
  update(target: Object3D | Vector3Like, seconds?: number): void;
  /** The id of the actor that a ray has met, if it is one. */
  actorAt(hit: Pick<Intersection, "object" | "instanceId">): string | undefined;
  /** Frees all that is drawn, and leaves the kernel. After `stream` it closes that too. */
  dispose(): void;
}
