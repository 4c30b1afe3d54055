/** @import { Matrix4, Mesh } from "three" */
import { Group, InstancedBufferAttribute, InstancedMesh } from "three";

/** @param {InstancedBufferAttribute} old @param {number} capacity */
function grown(old, capacity) {
  const numbers = new Float32Array(capacity * old.itemSize);
  numbers.set(old.array);
  return new InstancedBufferAttribute(numbers, old.itemSize);
}

/** Copies of one model, at a draw for each of its surfaces. */
export class Crowd {
  group = new Group();
  count = 0;
  #matrices = new InstancedBufferAttribute(new Float32Array(), 16);
  #tints;

  /** @param {Mesh[]} surfaces @param {boolean} tinted */
  constructor(surfaces, tinted) {
    this.#tints = tinted ? new InstancedBufferAttribute(new Float32Array(), 3) : null;
    this.meshes = surfaces.map(({ geometry, material, name, castShadow, receiveShadow, renderOrder, layers }) => {
      const mesh = Object.assign(new InstancedMesh(geometry, material, 0), { name, castShadow, receiveShadow, renderOrder, matrixAutoUpdate: false });
      mesh.layers.mask = layers.mask;
      this.group.add(mesh);
      return mesh;
    });
    this.group.visible = false;
  }

  /** @param {number} count */
  resize(count) {
    if (count > this.#matrices.count) {
      // A buffer on the GPU cannot grow.
      for (const mesh of this.meshes) mesh.dispose();
      const capacity = Math.max(count, 2 * this.#matrices.count);
      this.#matrices = grown(this.#matrices, capacity);
      this.#tints &&= grown(this.#tints, capacity);
    }
    this.count = count;
    this.group.visible = count > 0;
    for (const mesh of this.meshes) Object.assign(mesh, { count, instanceMatrix: this.#matrices, instanceColor: this.#tints });
    this.#changed();
  }

  /** @param {number} index @param {Matrix4} matrix @param {ArrayLike<number>} [tint] */
  set(index, matrix, tint) {
    matrix.toArray(this.#matrices.array, 16 * index);
    if (tint) this.#tints?.array.set(tint, 3 * index);
    this.#changed();
  }

  /** @param {number} to @param {number} from */
  copy(to, from) {
    this.#matrices.copyAt(to, this.#matrices, from);
    this.#tints?.copyAt(to, this.#tints, from);
    this.#changed();
  }

  #changed() {
    this.#matrices.needsUpdate = true;
    if (this.#tints) this.#tints.needsUpdate = true;
    for (const mesh of this.meshes) mesh.boundingSphere = mesh.boundingBox = null;
  }

  dispose() {
    this.group.removeFromParent();
    for (const mesh of this.meshes) mesh.dispose();
  }
}
