/** @import { Intersection, Light, Object3D } from "three" */
/** @import { Made, Motion, Piece } from "../hosts/stage.js" */
/** @import { Part } from "../hosts/table.js" */
/** @import { Contents, MovedActor } from "../index.js" */
/** @import { Options, Surface } from "./index.js" */
/** @import { Lights } from "./lights.js" */
/** @import { Node } from "./nodes.js" */
import { Group, Matrix4, Mesh, Quaternion, Vector3 } from "three";
import { partsOf } from "../hosts/table.js";
import { Crowd } from "./crowd.js";
import { lightOf } from "./lights.js";
import { Models } from "./models.js";
import { matrixOf, readNodes } from "./nodes.js";
import { Rigs } from "./rigs.js";

/** @param {Motion} motion @param {Matrix4} rest */
const moved = ({ turn, shift }, rest) => new Matrix4().makeRotationFromQuaternion(new Quaternion(turn.x, turn.y, turn.z, turn.w)).setPosition(shift.x, shift.y, shift.z).multiply(rest);

/** @param {Surface} surface @returns {surface is Mesh} */
const canCrowd = (surface) => surface instanceof Mesh && !surface.morphTargetInfluences;

/** Makes the looks of actors. Those of a package that share a mesh are drawn instanced. */
export class Looks {
  #parent;
  #options;
  #lights;
  /** Those of the packages that have skins or morphs. @type {Set<Rigs>} */
  #rigs = new Set();
  #seconds = 0;
  /** The actor of each object, or of each of its instances. @type {WeakMap<Object3D, { actor: string }[]>} */
  #owners = new WeakMap();

  /** @param {Group} parent @param {Options} options @param {Lights} lights */
  constructor(parent, options, lights) {
    this.#lights = lights;
    this.#parent = parent;
    this.#options = options;
  }

  /** @param {Contents} contents @returns {Promise<Made>} */
  async make(contents) {
    const [models, group] = [new Models(contents, "actor", this.#options), new Group()];
    const { parser, nodes, parts: all, rigs } = await read(models, contents);
    /** @type {Piece[]} */
    const pieces = [];
    /** @type {Map<number, Part[]>} */
    const byLook = new Map();
    for (const part of all) {
      const rigged = rigs.looks.get(part);
      if (rigged) {
        models.adopt(rigged.model);
        pieces.push(this.#single(part.actor, rigged.rest, rigged.model, group));
      } else if (part.look >= 0) {
        byLook.set(part.look, byLook.get(part.look) ?? []).get(part.look)?.push(part);
      }
    }
    /** @type {Crowd[]} */
    const crowds = [];
    for (const [look, parts] of byLook) {
      /** @type {Object3D} */
      const model = await parser.getDependency("mesh", look);
      const surfaces = models.adopt(model);
      const crowd = parts.length > 1 && surfaces.every(canCrowd) ? new Crowd(surfaces, false) : undefined;
      /** In the order of the crowd's instances. @type {{ actor: string, index: number }[]} */
      const members = [];
      if (crowd) {
        crowds.push(crowd);
        group.add(crowd.group);
        // Instances are float32, so they are kept near their origin.
        crowd.group.position.fromArray(parts[0].transform, 9);
        this.#owners.set(crowd.group, members);
      }
      for (const { actor, transform } of parts) {
        const rest = matrixOf(transform);
        // A mirrored instance would be drawn inside out.
        pieces.push(crowd && rest.determinant() > 0 ? member(actor, rest, crowd, members) : this.#single(actor, rest, model.clone(), group));
      }
    }
    /** @type {{ part: Part, light: Light }[]} */
    const lit = [];
    for (const part of all) {
      const light = lightOf(parser, nodes, part);
      if (light) lit.push({ part, light: await light });
    }
    const lamps = lit.map(({ part, light }) => lamp(part.actor, nodes[part.node].rest, light, this.#lights));
    if (rigs.looks.size) this.#rigs.add(rigs);
    rigs.pose(this.#seconds);
    group.name = contents.files[0].path;
    this.#parent.add(group);
    return {
      pieces: [...pieces, ...lamps],
      free: () => {
        this.#rigs.delete(rigs);
        for (const { dispose } of lamps) dispose();
        group.removeFromParent();
        for (const crowd of crowds) crowd.dispose();
        models.dispose();
      },
    };
  }

  /** Poses the skins and morphs. @param {number} seconds Since tick 0. */
  pose(seconds) {
    this.#seconds = seconds;
    for (const rigs of this.#rigs) rigs.pose(seconds);
  }

  /** @param {MovedActor} actor @returns {Made | undefined} */
  spawn(actor) {
    const look = this.#options.spawn?.(actor);
    const piece = look && this.#single(actor.name, new Matrix4(), new Group().add(look), this.#parent);
    return piece && { pieces: [piece], free: piece.hide };
  }

  /** @param {string} actor @param {Matrix4} rest @param {Object3D} object @param {Group} parent @returns {Piece} */
  #single(actor, rest, object, parent) {
    Object.assign(object, { name: actor, matrixAutoUpdate: false });
    this.#owners.set(object, [{ actor }]);
    return {
      actor,
      show(motion) {
        Object.assign(object, { matrix: moved(motion, rest), matrixWorldNeedsUpdate: true });
        if (!object.parent) parent.add(object);
      },
      hide: () => void object.removeFromParent(),
    };
  }

  /** @param {Pick<Intersection, "object" | "instanceId">} hit */
  actorAt({ object, instanceId = 0 }) {
    for (let at = /** @type {Object3D | null} */ (object); at; at = at.parent) {
      const owners = this.#owners.get(at);
      if (owners) return (owners[instanceId] ?? owners[0])?.actor;
    }
    return undefined;
  }
}

/** The table says where a package's meshes go, so three makes only the nodes that rigs need. @param {Models} models @param {Contents} contents */
async function read(models, contents) {
  /** @type {{ nodes: Node[], parts: Part[], rigs: Rigs } | undefined} */
  let found;
  const gltf = await models.parse(contents.files[0], ({ json }) => {
    const nodes = readNodes(json.nodes ?? []);
    const parts = partsOf(json);
    found = { nodes, parts, rigs: new Rigs(json, nodes, parts) };
  });
  const { nodes, parts, rigs } = /** @type {NonNullable<typeof found>} */ (found);
  await rigs.start(gltf);
  return { parser: gltf.parser, nodes, parts, rigs };
}

/** @param {string} actor @param {Matrix4} rest @param {Light} light @param {Lights} lights @returns {Piece & { dispose(): void }} */
function lamp(actor, rest, light, lights) {
  light.name = actor;
  const { turn, dispose } = lights.add(light);
  return {
    actor,
    show(motion) {
      const matrix = moved(motion, rest);
      light.position.setFromMatrixPosition(matrix);
      // A light shines along its -Z, whatever the node's scale or mirroring.
      const back = new Vector3(0, 0, 1);
      light.quaternion.setFromUnitVectors(back, back.clone().transformDirection(matrix));
      turn(true);
    },
    hide: () => turn(false),
    dispose,
  };
}

/** @param {string} actor @param {Matrix4} rest @param {Crowd} crowd @param {{ actor: string, index: number }[]} members @returns {Piece} */
function member(actor, rest, crowd, members) {
  const self = { actor, index: -1 };
  return {
    actor,
    show({ turn, shift }) {
      if (self.index < 0) {
        self.index = members.push(self) - 1;
        crowd.resize(members.length);
      }
      crowd.set(self.index, moved({ turn, shift: crowd.group.position.clone().negate().add(shift) }, rest));
    },
    hide() {
      const last = self.index >= 0 && members.pop();
      if (!last) return;
      if (last !== self) {
        crowd.copy(self.index, last.index);
        members[self.index] = Object.assign(last, { index: self.index });
      }
      self.index = -1;
      crowd.resize(members.length);
    },
  };
}
