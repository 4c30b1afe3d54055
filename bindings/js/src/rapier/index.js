/** @import { Collider, ColliderDesc, World } from "@dimforge/rapier3d-compat" */
/** @import { Made } from "../hosts/stage.js" */
/** @import { Contents, Event, Host, MovedActor, PropCollider, SolidProp } from "../index.js" */
/** @import { collide as Collide, Options, Owner } from "./index.js" */
import { breathe } from "../folder.js";
import { Props } from "../hosts/props.js";
import { Stage } from "../hosts/stage.js";
import { Glb, partsOf } from "../hosts/table.js";
import { Terrain } from "../hosts/terrain.js";
import { Riders } from "./riders.js";
import { Solid } from "./solid.js";

/** The page may draw after so many milliseconds of making colliders. */
const stint = 8;

/** Makes colliders when a package arrives, switched off, so that showing a cell costs little. */
class Colliders {
  #rapier;
  setting;
  #options;
  /** By handle. @type {Map<number, Owner>} */
  owners = new Map();

  /** @param {Parameters<typeof Collide>[1]} rapier @param {World} world @param {Options} options @param {number} longestMove */
  constructor(rapier, world, options, longestMove) {
    this.#rapier = rapier;
    this.setting = { world, bodies: rapier.RigidBodyDesc, owners: this.owners, solids: new Map(), longestMove };
    this.#options = options;
  }

  /** @param {Contents} contents @returns {Promise<Made>} */
  async make({ files }) {
    const glb = new Glb(files[0].bytes);
    const made = this.#batch();
    let rested = performance.now();
    try {
      for (const { actor, shapes } of partsOf(glb.document)) {
        for (const shape of shapes) {
          const { vertices, indices } = glb.triangles(shape);
          if (!indices.length) continue;
          // Every other kind is convex. Its hull is the very surface that a soak tests, under any scale or shear.
          const desc = this.#describe(vertices, indices, shape.kind !== "mesh");
          made.add(actor, desc.setTranslation(shape.transform[9], shape.transform[10], shape.transform[11]));
        }
        if (performance.now() - rested > stint) {
          await breathe();
          rested = performance.now();
        }
      }
    } catch (error) {
      made.free();
      throw error;
    }
    return made;
  }

  /** @param {MovedActor} actor */
  spawn(actor) {
    const desc = this.#options.spawn?.(actor);
    return desc && this.#batch().add(actor.name, desc);
  }

  /** @param {import("../hosts/terrain.js").Patch} patch */
  ground({ x, z, vertices, indices }) {
    const made = this.#batch().add("", this.#trimesh(vertices, indices));
    made.pieces[0]?.show({ turn: { x: 0, y: 0, z: 0, w: 1 }, shift: { x, y: 0, z } }, undefined);
    return made.free;
  }

  /** Rapier has no scale, so each prop gets shapes of its own. @param {SolidProp} prop @param {PropCollider[]} shapes */
  prop(prop, shapes) {
    const { position: [x, y, z], rotation, scale } = prop;
    const { world } = this.setting;
    /** @type {Collider[]} */
    const made = [];
    for (const { convex, vertices, indices } of shapes) {
      const yUp = new Float32Array(vertices.length);
      for (let i = 0; i < yUp.length; i += 3) yUp.set([vertices[i] * scale[0], vertices[i + 2] * scale[2], -vertices[i + 1] * scale[1]], i);
      const desc = this.#describe(yUp, Uint32Array.from(indices), convex);
      desc.setTranslation(x, z, -y).setRotation({ x: rotation[0], y: rotation[2], z: -rotation[1], w: rotation[3] });
      if (this.#options.adjust?.(desc, "", prop) !== false) made.push(world.createCollider(desc));
    }
    for (const { handle } of made) this.owners.set(handle, { actor: "", prop });
    return () => {
      for (const collider of made) {
        this.owners.delete(collider.handle);
        world.removeCollider(collider, true);
      }
    };
  }

  /** @param {Float32Array} vertices @param {Uint32Array} indices @param {boolean} convex */
  #describe(vertices, indices, convex) {
    return (convex && hasVolume(vertices, indices) && this.#rapier.ColliderDesc.convexHull(vertices)) || this.#trimesh(vertices, indices);
  }

  /** The flag keeps a sliding body from catching on inner edges. Its one-sided form would let one through a reversed floor. @param {Float32Array} vertices @param {Uint32Array} indices */
  #trimesh(vertices, indices) {
    return this.#rapier.ColliderDesc.trimesh(vertices, indices, this.#rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED);
  }

  #batch() {
    const made = {
      /** @type {Solid[]} */
      pieces: [],
      /** @param {string} actor @param {ColliderDesc} desc */
      add: (actor, desc) => {
        if (this.#options.adjust?.(desc, actor) !== false) made.pieces.push(new Solid(actor, desc, this.setting));
        return made;
      },
      free: () => made.pieces.forEach((solid) => solid.free()),
    };
    return made;
  }
}

/** Rapier cannot make the hull of a flat shape. @param {Float32Array} v @param {Uint32Array} indices */
function hasVolume(v, indices) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => [0, 1, 2].map((axis) => v[3 * indices[i + corner] + axis] - v[axis]));
    sum += a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
  return Math.abs(sum) > 1e-6;
}

/** @param {Parameters<typeof Collide>[0]} kernel @param {Colliders} colliders @param {Options} options */
function solidProps(kernel, colliders, { props = {} }) {
  if (props === false) return undefined;
  const shapes = new Map(kernel.world.meshes.map(({ name }) => [name, kernel.propColliders(name)]));
  if (![...shapes.values()].some(({ length }) => length)) return undefined;
  return new Props(kernel, props.radius ?? 16, (prop) => colliders.prop(prop, shapes.get(prop.mesh) ?? []));
}

/** @type {typeof Collide} */
export async function collide(kernel, rapier, world, options = {}) {
  const colliders = new Colliders(rapier, world, options, kernel.world.body.terminal_speed / kernel.world.tick_rate);
  const stage = new Stage(kernel, colliders);
  const { spacing = 2, radius = 32 } = options.terrain || {};
  const terrain = kernel.world.has_terrain && options.terrain !== false ? new Terrain(kernel, spacing, radius, (patch) => colliders.ground(patch)) : undefined;
  const props = solidProps(kernel, colliders, options);
  /** @type {Map<string, { x: number, z: number }>} */
  const pawns = new Map();

  /** @param {readonly Event[]} events */
  function followPawns(events) {
    for (const { kind, name, position } of events) {
      if (kind === "cleared") pawns.clear();
      else if (kind === "pawn_removed") pawns.delete(name);
      else if (kind === "pawn_added" || kind === "pawn_moved") pawns.set(name, { x: position[0], z: -position[1] });
    }
    return [...pawns.values()];
  }

  /** @type {Host} */
  const host = {
    prepare: (pack) => pack.proxy || stage.prepare(pack),
    release: (pack) => pack.proxy || stage.release(pack),
    events(events) {
      stage.events(events);
      const places = followPawns(events);
      terrain?.follow(places);
      props?.follow(places, events);
    },
  };
  function dispose() {
    kernel.detach(host);
    stage.dispose();
    terrain?.follow([]);
    props?.follow([]);
  }
  try {
    await stage.start();
    await kernel.attach(host);
  } catch (error) {
    dispose();
    throw error;
  }
  const riders = new Riders(kernel, colliders.setting);
  return {
    ownerOf: (collider) => colliders.owners.get(collider.handle),
    computeMovement: (controller, collider, desired, filter = {}) => riders.move(controller, collider, desired, filter),
    dispose,
  };
}
