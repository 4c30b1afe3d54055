// Skins and morphs. The kernel knows nothing of them, so three plays them, by the kernel's tick and its rule for loops.
/** @import { AnimationAction, AnimationClip, Interpolant, KeyframeTrack, Object3D } from "three" */
/** @import { GLTF } from "three/addons/loaders/GLTFLoader.js" */
/** @import { Part, Play } from "../hosts/table.js" */
/** @import { Definition, Node } from "./nodes.js" */
import { AnimationMixer, DetachedBindMode, Matrix4, SkinnedMesh } from "three";

/** @typedef {{ sampler: number, target: { node?: number, path: string } }} Channel */
/** @typedef {{ channels: Channel[], samplers: { input: number }[], extras?: { seconds: number, play?: Play } }} Animation */
/**
 * As much of glTF as rigs need.
 * @typedef {object} Document
 * @property {Definition[]} [nodes]
 * @property {{ primitives: { targets?: unknown[] }[] }[]} meshes
 * @property {{ joints: number[] }[]} [skins]
 * @property {Animation[]} [animations]
 * @property {{ max: number[] }[]} accessors
 */

/** How far a track may end from where it began, and still loop. */
const closeEnough = 1e-4;

/** @param {Document} document @param {Part} part @param {Definition} node */
function deforms(document, part, { mesh, skin }) {
  if (part.look < 0 || part.isGpuInstance || mesh === undefined) return false;
  return skin !== undefined || document.meshes[mesh].primitives.some(({ targets }) => targets?.length);
}

/** @param {KeyframeTrack} track */
function isClosed(track) {
  const interpolant = /** @type {KeyframeTrack & { createInterpolant(): Interpolant }} */ (track).createInterpolant();
  const [first, last] = [0, track.times.length - 1].map((key) => [...interpolant.evaluate(track.times[key])]);
  // A quaternion and its negative are one rotation.
  const signs = track.name.endsWith(".quaternion") ? [1, -1] : [1];
  return signs.some((sign) => first.every((value, i) => Math.abs(value - sign * last[i]) <= closeEnough));
}

/** The skinned and morphing meshes of one package. */
export class Rigs {
  /** @type {Map<Node, Part>} */
  #parts = new Map();
  /** @type {Map<Part, { model: Object3D, rest: Matrix4 }>} */
  looks = new Map();
  /** The joints. They stay out of the game's scene, so that a skin can be moved without its neighbours. @type {Object3D | undefined} */
  #joints;
  /** @type {AnimationMixer | undefined} */
  #mixer;
  /** @type {AnimationAction[]} */
  #loops = [];
  #seconds = NaN;

  /** Cuts a document down to what skins and morphs need, before three reads it. @param {Document} document @param {Node[]} nodes @param {Part[]} parts */
  constructor(document, nodes, parts) {
    for (const part of parts) if (deforms(document, part, nodes[part.node].definition)) this.#parts.set(nodes[part.node], part);
    /** The nodes that move a skin, each with an actor that it moves. @type {Map<Node, Part>} */
    const movers = new Map();
    for (const [{ definition: { skin } }, part] of this.#parts) {
      const joints = skin === undefined ? [] : (document.skins?.[skin].joints ?? []);
      for (const node of joints.flatMap((joint) => nodes[joint].lineage)) movers.set(node, part);
    }
    const animations = this.#parts.size ? this.#clipsByRig(document, nodes, movers) : [];
    const kept = new Set([...movers.keys(), ...[...this.#parts.keys()].flatMap((node) => node.lineage)]);
    const roots = [...kept].filter(({ parent }) => !parent).map(({ index }) => index);
    const bare = nodes.map((node) => (kept.has(node) ? this.#bare(document, node, (i) => kept.has(nodes[i])) : {}));
    Object.assign(document, { scene: 0, scenes: [{ nodes: roots }], nodes: bare, animations, cameras: [] });
  }

  /** @param {Document} document @param {Node} node @param {(index: number) => boolean} isKept @returns {Definition} */
  #bare(document, node, isKept) {
    const { translation, rotation, scale, children, mesh, skin, weights } = node.definition;
    const bare = { translation, rotation, scale, children: children?.filter(isKept) };
    if (!this.#parts.has(node) || mesh === undefined) return bare;
    // three skins every user of a mesh if one has a skin, so this node gets a copy. The geometry is still shared.
    return { ...bare, mesh: document.meshes.push({ ...document.meshes[mesh] }) - 1, skin, weights };
  }

  /** Splits each clip by rig: the nodes under one topmost animated node. @param {Document} document @param {Node[]} nodes @param {Map<Node, Part>} movers */
  #clipsByRig({ animations = [], accessors }, nodes, movers) {
    const animated = new Set(animations.flatMap(({ channels }) => channels.map(({ target }) => target.node)));
    return animations.flatMap(({ channels, samplers }) => {
      const seconds = samplers.reduce((longest, { input }) => Math.max(longest, accessors[input].max[0]), 0);
      /** @type {Map<Node | undefined, Animation>} */
      const byRig = new Map();
      for (const channel of channels) {
        const node = nodes[channel.target.node ?? -1];
        const part = (channel.target.path === "weights" ? this.#parts : movers).get(node);
        if (!part) continue;
        const rig = node.lineage.filter(({ index }) => animated.has(index)).at(-1);
        const clip = byRig.get(rig) ?? { channels: [], samplers, extras: { seconds, play: part.play } };
        byRig.set(rig, clip);
        clip.channels.push(channel);
      }
      return [...byRig.values()];
    });
  }

  /** Takes what three has read, and fills `looks`. @param {GLTF} gltf */
  async start({ parser, scene, animations }) {
    this.#joints = scene;
    this.#mixer = new AnimationMixer(scene);
    this.#startLoops(this.#mixer, animations);
    for (const [node, part] of this.#parts) {
      /** @type {Object3D} */
      const object = await parser.getDependency("node", node.index);
      const model = takeSurfaces(object, (child) => parser.associations.get(child)?.nodes !== undefined);
      // A skinned mesh ignores its node's transform.
      this.looks.set(part, { model, rest: node.definition.skin === undefined ? node.rest : new Matrix4() });
    }
  }

  /** Where several clips loop on one property, the first has the say. @param {AnimationMixer} mixer @param {AnimationClip[]} clips */
  #startLoops(mixer, clips) {
    const taken = new Set();
    for (const clip of clips) {
      const { seconds, play } = clip.userData;
      const loops = play ? play === "loop" : clip.tracks.every(isClosed);
      if (!loops || !seconds) continue;
      clip.duration = Number(seconds);
      clip.tracks = clip.tracks.filter(({ name }) => !taken.has(name));
      for (const { name } of clip.tracks) taken.add(name);
      this.#loops.push(mixer.clipAction(clip).play());
    }
  }

  /** Poses every skin and morph. @param {number} seconds Since tick 0. */
  pose(seconds) {
    if (seconds === this.#seconds) return;
    this.#seconds = seconds;
    for (const loop of this.#loops) loop.time = seconds % loop.getClip().duration;
    this.#mixer?.update(0);
    this.#joints?.updateMatrixWorld();
  }
}

/**
 * Returns copies of a node's own surfaces, which share their joints and morph weights with it.
 * @param {Object3D} object @param {(child: Object3D) => boolean} isNode
 */
function takeSurfaces(object, isNode) {
  const model = object.clone(false);
  if ("morphTargetInfluences" in object) Object.assign(model, { morphTargetInfluences: object.morphTargetInfluences });
  if (model instanceof SkinnedMesh) {
    model.bindMode = DetachedBindMode;
    model.bindMatrixInverse.identity();
    // Its bounds are those of one pose, and the joints may take it anywhere.
    model.frustumCulled = false;
  }
  for (const child of object.children) if (!isNode(child)) model.add(takeSurfaces(child, isNode));
  return model;
}
