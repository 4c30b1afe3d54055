/** @import { Material, Texture, TextureInfo, TextureTransform } from "../protocol.js" */
/** @import { Uniforms } from "./program.js" */

/**
 * @typedef {object} Paint What a material means to the shaders.
 * @property {Uniforms} uniforms
 * @property {boolean} blended
 * @property {boolean} doubleSided
 * @property {number} uvSet
 * @property {WebGLTexture | null} texture
 */

/**
 * Reads the base colour, its texture and the transparency from a material.
 * @param {Material} material
 * @param {(texture: Texture) => Promise<WebGLTexture | null>} loadTexture
 * @returns {Promise<Paint>}
 */
export async function paintOf(material, loadTexture) {
  const definition = material.definition ?? {};
  const glossy = definition.extensions?.KHR_materials_pbrSpecularGlossiness;
  /** @type {TextureInfo | undefined} */
  const info = material.definition ? (glossy?.diffuseTexture ?? definition.pbrMetallicRoughness?.baseColorTexture) : { index: 0 };
  const transform = info?.extensions?.KHR_texture_transform ?? {};
  const texture = info && material.textures?.[info.index];
  const blended = definition.alphaMode === "BLEND";
  return {
    uniforms: {
      baseColor: material.color,
      // Without its texture, an emissive factor would light the whole surface.
      emissive: (!definition.emissiveTexture && definition.emissiveFactor) || [0, 0, 0],
      cutoff: definition.alphaMode === "MASK" ? (definition.alphaCutoff ?? 0.5) : blended ? 0.02 : 0,
      blended,
      uvTransform: uvMatrix(transform),
    },
    blended,
    doubleSided: material.double_sided,
    uvSet: transform.texCoord ?? info?.texCoord ?? 0,
    texture: texture ? await loadTexture(texture) : null,
  };
}

/** The paint of the page's own shapes, which a draw's tint colours. @type {Paint} */
export const PLAIN = {
  uniforms: { baseColor: [1, 1, 1, 1], emissive: [0, 0, 0], cutoff: 0, blended: false, uvTransform: uvMatrix({}) },
  blended: false,
  doubleSided: false,
  uvSet: 0,
  texture: null,
};

/** @param {TextureTransform} transform */
function uvMatrix({ offset = [0, 0], scale = [1, 1], rotation = 0 }) {
  const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
  return [cos * scale[0], -sin * scale[0], sin * scale[1], cos * scale[1], offset[0], offset[1]];
}

/**
 * Uploads a picture, with mipmaps.
 * @param {WebGL2RenderingContext} gl
 * @param {TexImageSource} picture
 * @param {number} format
 * @param {Texture["sampler"]} [sampler] Its numbers are glTF's, which are WebGL's.
 */
export function createTexture(gl, picture, format, sampler = {}) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, format, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, sampler.magFilter ?? gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, sampler.wrapS ?? gl.REPEAT);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, sampler.wrapT ?? gl.REPEAT);
  const anisotropy = gl.getExtension("EXT_texture_filter_anisotropic");
  if (anisotropy && sampler.magFilter !== gl.NEAREST) gl.texParameterf(gl.TEXTURE_2D, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 4);
  return texture;
}
