/** @import { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js" */
/** @import { File } from "../index.js" */
/** @import { Options } from "./index.js" */
import { Loader, Texture } from "three";

/** Packages that share an image share its pixels, so the GPU has them once. @type {WeakMap<File, Promise<Texture>>} */
const decoded = new WeakMap();

/** @param {File} file @param {Options["ktx2Loader"]} ktx2Loader @returns {Promise<Texture>} */
async function decode(file, ktx2Loader) {
  if (ktx2Loader && file.path.endsWith(".ktx2")) {
    // The loader hands its buffer to a worker, so it gets a copy.
    return new Promise((resolve, reject) => ktx2Loader.parse(file.bytes.slice().buffer, resolve, reject));
  }
  return new Texture(await createImageBitmap(new Blob([file.bytes]), { premultiplyAlpha: "none", colorSpaceConversion: "none" }));
}

/** @param {File} file @param {Options["ktx2Loader"]} ktx2Loader */
async function textureOf(file, ktx2Loader) {
  const decoding = decoded.get(file) ?? decode(file, ktx2Loader);
  decoded.set(file, decoding);
  const first = await decoding;
  const { version } = first.source;
  const texture = first.clone();
  // Cloning marks the shared pixels as changed, which would have them uploaded again.
  Object.assign(first.source, { version });
  return texture;
}

/** @param {string} path */
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** Gives three's glTF loader the images that came with a package, so that it fetches nothing. @extends {Loader<Texture>} */
export class Images extends Loader {
  #files;
  #ktx2Loader;

  /** @param {readonly File[]} files @param {Options["ktx2Loader"]} ktx2Loader */
  constructor(files, ktx2Loader) {
    super();
    this.#files = new Map(files.map((file) => [baseName(file.path), file]));
    this.#ktx2Loader = ktx2Loader;
  }

  /** @override @param {string} uri @param {(texture: Texture) => void} done @param {unknown} [_progress] @param {(error: unknown) => void} [failed] */
  load(uri, done, _progress, failed) {
    const file = this.#files.get(baseName(uri));
    (file ? textureOf(file, this.#ktx2Loader) : Promise.reject(new Error(`the package has no image ${uri}`))).then(done, failed);
  }

  /** Takes the place of three's own plugin, which refuses a whole file for a texture that it cannot read. @param {GLTFParser} parser @returns {GLTFLoaderPlugin} */
  compressed(parser) {
    const none = /** @type {Promise<never>} */ (Promise.resolve(null));
    return {
      name: "KHR_texture_basisu",
      loadTexture: (index) => {
        const { KHR_texture_basisu: ktx2, MSFT_texture_dds: dds } = parser.json.textures[index].extensions ?? {};
        if (ktx2 && this.#ktx2Loader) return parser.loadTextureImage(index, ktx2.source, this);
        return ktx2 || dds ? none : null;
      },
    };
  }
}
