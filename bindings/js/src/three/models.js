// Parses a folder's GLB files with three's own loader, and frees what that made.
/** @import { Material, Object3D } from "three" */
/** @import { GLTF, GLTFParser } from "three/addons/loaders/GLTFLoader.js" */
/** @import { Contents, File } from "../index.js" */
/** @import { Options, Role, Surface } from "./index.js" */
import { InstancedMesh, Loader, LoadingManager, Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** Packages that share an image share its pixels, so the GPU has them once. @type {WeakMap<File, Promise<Texture["source"]>>} */
const decoded = new WeakMap();

/** @param {File} file */
async function textureOf(file) {
  const source = decoded.get(file) ?? createImageBitmap(new Blob([file.bytes]), { premultiplyAlpha: "none", colorSpaceConversion: "none" }).then((image) => new Texture(image).source);
  decoded.set(file, source);
  // needsUpdate would have the shared pixels uploaded again.
  return Object.assign(new Texture(), { source: await source, version: 1 });
}

/** @param {string} path */
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** Gives the loader the images that came with a package, so that it fetches nothing. @extends {Loader<Texture>} */
class Images extends Loader {
  /** @param {readonly File[]} files */
  constructor(files) {
    super();
    this.files = new Map(files.map((file) => [baseName(file.path), file]));
  }

  /** @override @param {string} uri @param {(texture: Texture) => void} done @param {unknown} [_progress] @param {(error: unknown) => void} [failed] */
  load(uri, done, _progress, failed) {
    const file = this.files.get(baseName(uri));
    (file ? textureOf(file) : Promise.reject(new Error(`the package has no image ${uri}`))).then(done, failed);
  }
}

/** A package's table says where its meshes go, so its nodes need not be made. @param {GLTFParser} parser */
function withoutNodes(parser) {
  Object.assign(parser.json, { scene: 0, scenes: [{}], nodes: [], skins: [], animations: [], cameras: [] });
  return { name: "STAFFA_package" };
}

/** @param {Object3D} object @returns {object is Surface} */
const isSurface = (object) => "geometry" in object;

/** @param {Surface} surface @returns {Material[]} */
export const materialsOf = (surface) => [surface.material].flat();

/** The models of one package, proxy or prop. */
export class Models {
  #contents;
  #role;
  #adjust;
  /** @type {Set<{ dispose(): void }>} */
  #made = new Set();

  /** @param {Contents} contents @param {Role} role @param {Options["adjust"]} adjust */
  constructor(contents, role, adjust) {
    this.#contents = contents;
    this.#role = role;
    this.#adjust = adjust;
  }

  /** @param {File} file @returns {Promise<GLTF>} */
  parse(file) {
    const loader = new GLTFLoader(new LoadingManager().addHandler(/./, new Images(this.#contents.textures)));
    if (this.#role === "actor") loader.register(withoutNodes);
    return loader.parseAsync(file.bytes.buffer, "");
  }

  /** Takes charge of the surfaces under an object, and returns them. @param {Object3D} root */
  adopt(root) {
    /** @type {Surface[]} */
    const surfaces = [];
    root.traverse((object) => isSurface(object) && surfaces.push(object));
    for (const surface of surfaces) {
      for (const material of materialsOf(surface)) {
        this.#made.add(material);
        for (const value of Object.values(material)) if (value instanceof Texture) this.#made.add(value);
      }
      if (surface instanceof InstancedMesh) this.#made.add(surface);
      this.#made.add(surface.geometry);
      surface.castShadow = surface.receiveShadow = true;
      this.#adjust?.(surface, this.#role);
      this.#made.add(surface.geometry);
    }
    return surfaces;
  }

  dispose() {
    for (const resource of this.#made) resource.dispose();
  }
}
