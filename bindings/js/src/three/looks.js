/** @import { Intersection, Object3D } from "three" */
/** @import { Made, Motion, Piece } from "../hosts/stage.js" */
/** @import { Part, Transform } from "../hosts/table.js" */
/** @import { Contents, MovedActor } from "../index.js" */
/** @import { Options, Surface } from "./index.js" */
import { Group, Matrix4, Mesh, Quaternion } from "three";
import { partsOf } from "../hosts/table.js";
import { Crowd } from "./crowd.js";
import { Models } from "./models.js";

/** @param {Transform} t */
const matrixOf = (t) => new Matrix4().set(t[0], t[3], t[6], t[9], t[1], t[4], t[7], t[10], t[2], t[5], t[8], t[11], 0, 0, 0, 1);

/** @param {Motion} motion @param {Matrix4} rest */
const moved = ({ turn, shift }, rest) => new Matrix4().makeRotationFromQuaternion(new Quaternion(turn.x, turn.y, turn.z, turn.w)).setPosition(shift.x, shift.y, shift.z).multiply(rest);

/** @param {Surface} surface @returns {surface is Mesh} */
const canCrowd = (surface) => surface instanceof Mesh && !surface.morphTargetInfluences;

/** Makes the looks of actors. Those of a package that share a mesh are drawn instanced. */
export class Looks {
  #parent;
  #options;
  /** The actor of each object, or of each of its instances. @type {WeakMap<Object3D, { actor: string }[]>} */
  #owners = new WeakMap();

  /** @param {Group} parent @param {Options} options */
  constructor(parent, options) {
    this.#parent = parent;
    this.#options = options;
  }

  /** @param {Contents} contents @returns {Promise<Made>} */
  async make(contents) {
    const [models, group] = [new Models(contents, "actor", this.#options), new Group()];
    const { parser } = await models.parse(contents.files[0]);
    /** @type {Map<number, Part[]>} */
    const byLook = new Map();
    for (const part of partsOf(parser.json)) if (part.look >= 0) byLook.set(part.look, byLook.get(part.look) ?? []).get(part.look)?.push(part);
    /** @type {Piece[]} */
    const pieces = [];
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
    group.name = contents.files[0].path;
    this.#parent.add(group);
    return {
      pieces,
      free() {
        group.removeFromParent();
        for (const crowd of crowds) crowd.dispose();
        models.dispose();
      },
    };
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
