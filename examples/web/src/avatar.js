/** @import { BufferGeometry } from "three" */
/** @import { Game } from "./game.js" */
import { BoxGeometry, CapsuleGeometry, ConeGeometry, Group, MathUtils, Mesh, MeshStandardMaterial, SphereGeometry } from "three";

/** @param {BufferGeometry} geometry @param {number} color @param {number[]} at */
function part(geometry, color, ...at) {
  const mesh = Object.assign(new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.8 })), { castShadow: true });
  mesh.position.fromArray(at);
  return mesh;
}

/** It hangs from its origin. @param {number} radius @param {number} length */
const limb = (radius, length) => new CapsuleGeometry(radius, length).translate(0, -length / 2, 0);

/** A climber 1.8 m tall, who faces +Z. */
export class Avatar extends Group {
  #legs = [-0.13, 0.13].map((x) => part(limb(0.1, 0.5), 0x26344d, x, 0.6, 0));
  #arms = [-0.33, 0.33].map((x) => part(limb(0.08, 0.42), 0xf0562e, x, 1.15, 0));
  #stride = 0;

  constructor() {
    super();
    this.rotation.order = "YXZ";
    this.add(
      ...this.#legs,
      ...this.#arms,
      part(new CapsuleGeometry(0.26, 0.3), 0xf0562e, 0, 0.92, 0),
      part(new BoxGeometry(0.38, 0.44, 0.22), 0x6b4326, 0, 0.98, -0.3),
      part(new SphereGeometry(0.21), 0xf3c9a0, 0, 1.46, 0),
      part(new ConeGeometry(0.27, 0.34), 0x1e7f86, 0, 1.72, 0),
    );
  }

  /** @param {Game} game @param {number} seconds */
  pose({ character: { velocity, carried, grounded }, held, ticksDead }, seconds) {
    const { x, z } = velocity.clone().sub(carried);
    const speed = held || ticksDead ? 0 : Math.hypot(x, z);
    const turn = MathUtils.euclideanModulo(Math.atan2(x, z) - this.rotation.y + Math.PI, 2 * Math.PI) - Math.PI;
    if (speed > 0.5) this.rotation.y += turn * (1 - Math.exp(-14 * seconds));
    this.rotation.x = MathUtils.damp(this.rotation.x, ticksDead ? 1.45 : 0, 12, seconds);
    this.#stride += 2 * speed * seconds;
    const swing = grounded ? Math.sin(this.#stride) * Math.min(0.9, speed / 4) : 0.5;
    for (const [i, side] of [-1, 1].entries()) {
      this.#legs[i].rotation.x = side * swing;
      this.#arms[i].rotation.set(grounded ? -side * swing : 0, 0, side * (grounded ? 0.15 : 2));
    }
  }
}
