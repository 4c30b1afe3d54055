// Parses a folder's GLB files with three's own loader, and frees what that made.
/** @import { Material, Object3D } from "three" */
/** @import { GLTF, GLTFParser } from "three/addons/loaders/GLTFLoader.js" */
/** @import { Contents, File } from "../index.js" */
/** @import { Options, Role, Surface } from "./index.js" */
import { InstancedMesh, LoadingManager, SkinnedMesh, Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Images } from "./images.js";

/** @param {Object3D} object @returns {object is Surface} */
const isSurface = (object) => "geometry" in object;

/** @param {Surface} surface @returns {Material[]} */
export const materialsOf = (surface) => [surface.material].flat();

/** The models of one package, proxy or prop. */
export class Models {
  #contents;
  #role;
  #options;
  /** @type {Set<{ dispose(): void }>} */
  #made = new Set();

  /** @param {Contents} contents @param {Role} role @param {Options} options */
  constructor(contents, role, options) {
    this.#contents = contents;
    this.#role = role;
    this.#options = options;
  }

  /** @param {File} file @param {(parser: GLTFParser) => void} [edit] Sees the document before it is read. @returns {Promise<GLTF>} */
  parse(file, edit) {
    const images = new Images(this.#contents.textures, this.#options.ktx2Loader);
    const loader = new GLTFLoader(new LoadingManager().addHandler(/./, images)).register((parser) => images.compressed(parser));
    loader.register((parser) => {
      edit?.(parser);
      return { name: "STAFFA_package" };
    });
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
      if (surface instanceof SkinnedMesh && surface.skeleton) this.#made.add(surface.skeleton);
      this.#made.add(surface.geometry);
      surface.castShadow = surface.receiveShadow = true;
      this.#options.adjust?.(surface, this.#role);
      this.#made.add(surface.geometry);
    }
    return surfaces;
  }

  dispose() {
    for (const resource of this.#made) resource.dispose();
  }
}
