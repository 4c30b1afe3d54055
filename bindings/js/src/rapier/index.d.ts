// The Rapier world has Y up, as three and the folder's files do: its (x, y, z) is the kernel's (x, -z, y).
import type RAPIER from "@dimforge/rapier3d-compat";
import type { CellID, Kernel, MovedActor, SolidProp } from "../index.js";

/**
 * Keeps a Rapier world's colliders in step with a kernel: whatever is solid there is solid here.
 * What a clip or `move_actor` moves becomes a kinematic body, which carries Rapier's character controller.
 * Rapier's queries see a change after its next step, so call `kernel.step()`, then `world.step()`, then move characters.
 */
export function collide(kernel: Kernel, rapier: Pick<typeof RAPIER, "ColliderDesc" | "RigidBodyDesc" | "TriMeshFlags">, world: RAPIER.World, options?: Options): Promise<Collision>;

export interface Options {
  /** Terrain is solid within `radius` (32 m) of each pawn, and sampled every `spacing` (2 m). */
  terrain?: false | { spacing?: number; radius?: number };
  /** The props of solid layers are there within `radius` (16 m) of each pawn, from the step in which it arrives. */
  props?: false | { radius?: number };
  /** Sees each collider before it is made, to set its friction or groups. With false it is left out. The actor of the terrain and of props is "". */
  adjust?(desc: RAPIER.ColliderDesc, actor: string, prop?: SolidProp): boolean | void;
  /** Gives a spawned actor a collider, round its origin. */
  spawn?(actor: MovedActor): RAPIER.ColliderDesc | undefined;
}

export interface Owner {
  /** Its id, or "" for the terrain and for a prop. */
  readonly actor: string;
  /** The prop of a hex layer that it belongs to. */
  readonly prop?: SolidProp;
  /** The cell with which it is solid, unless it never streams. */
  readonly cell?: CellID;
}

/** Which colliders a character meets, as in Rapier's `computeColliderMovement`. */
export interface Filter {
  flags?: RAPIER.QueryFilterFlags;
  groups?: RAPIER.InteractionGroups;
  predicate?(collider: RAPIER.Collider): boolean;
}

export interface Movement {
  /** How far to move the character, in all. */
  readonly movement: RAPIER.Vector;
  /** The part of that which is its platform's doing. Keep it as a velocity when the character jumps off. */
  readonly carried: RAPIER.Vector;
  /** What it then stands on, if that is the level's. */
  readonly floor: Owner | undefined;
}

export interface Collision {
  /**
   * Use it in place of the controller's `computeColliderMovement`, once a tick, with some gravity in `desired`.
   * The character then stays on a platform that slides, turns, rises or sinks. Rapier alone loses one that sinks.
   * It moves nothing, and the controller's `computedGrounded` and collisions hold as usual.
   */
  computeMovement(controller: RAPIER.KinematicCharacterController, collider: RAPIER.Collider, desired: RAPIER.Vector, filter?: Filter): Movement;
  /** Whose a collider is, if it is one of the level's. */
  ownerOf(collider: RAPIER.Collider): Owner | undefined;
  /** Removes every collider, and leaves the kernel. Call it before you free the world. */
  dispose(): void;
}
