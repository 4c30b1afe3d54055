// The light and the sky. The world itself is staffa/three's.
/** @import { Vector3Like } from "three" */
/** @import { Role, Surface } from "staffa/three" */
import {
  BackSide, BufferAttribute, Color, DirectionalLight, Fog, HemisphereLight, Mesh, MeshBasicMaterial, MeshLambertMaterial,
  MeshStandardMaterial, Scene, SphereGeometry, Vector3, WebGLRenderer,
} from "three";
import { actorLayer, Camera } from "./camera.js";

const [haze, zenith, grass, straw] = [0xd6e4ec, 0x4f8fdc, 0x5e9140, 0x9db053].map((hex) => new Color(hex));
const toSun = new Vector3(-0.25, 0.66, 0.7).normalize();
/** In metres. */
const [sight, shadowReach] = [420, 60];
const meadow = new MeshLambertMaterial({ vertexColors: true });

/** @param {Surface} surface @param {(at: Vector3) => Color} colorAt */
function paint({ geometry, position }, colorAt) {
  const points = geometry.getAttribute("position");
  const colors = new Float32Array(3 * points.count);
  for (let i = 0; i < points.count; i++) colorAt(new Vector3().fromBufferAttribute(points, i).add(position)).toArray(colors, 3 * i);
  geometry.setAttribute("color", new BufferAttribute(colors, 3));
}

/** How staffa/three is to draw. @type {import("staffa/three").Options} */
export const looks = {
  lights: false, // The example has its own sun, whose shadows follow the player.
  terrain: { radius: sight, spacing: 2 },
  /** @param {Surface} surface @param {Role} role */
  adjust(surface, role) {
    const { material } = surface;
    if (role === "actor") surface.layers.enable(actorLayer);
    if (role === "terrain") {
      paint(surface, ({ x, y, z }) => grass.clone().lerp(straw, 0.4 + 0.3 * Math.sin(x / 17 + 2 * Math.sin(z / 23)) * Math.sin(z / 13 + y)));
      surface.material = meadow;
    } else if (material instanceof MeshStandardMaterial) {
      // Metal would be black, with no surroundings to mirror.
      material.metalness = 0;
      if (/gold|flame/.test(material.name)) material.emissive.copy(material.color).multiplyScalar(0.5);
    }
  },
};

export class Scenery {
  scene = new Scene();
  camera = new Camera();
  #fog = new Fog(haze);
  #sun = new DirectionalLight(0xfff0d8, 2.6);
  #sky = new Mesh(new SphereGeometry(3000, 24, 48), new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false }));

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = this.#sun.castShadow = true;
    Object.assign(this.#sun.shadow, { normalBias: 0.08, bias: -0.0002, radius: 2 }).mapSize.set(2048, 2048);
    Object.assign(this.#sun.shadow.camera, { left: -shadowReach, right: shadowReach, top: shadowReach, bottom: -shadowReach, far: 600 });
    paint(this.#sky, (at) => haze.clone().lerp(zenith, 1 - (1 - Math.max(0, at.normalize().y)) ** 4));
    this.scene.add(this.#sky, this.#sun, this.#sun.target, new HemisphereLight(0xd2e4ff, 0x9a9470, 1.7)).fog = this.#fog;
    const fit = () => {
      this.renderer.setDrawingBufferSize(innerWidth, innerHeight, Math.min(devicePixelRatio, 2));
      this.camera.aspect = innerWidth / innerHeight;
      this.camera.updateProjectionMatrix();
    };
    addEventListener("resize", fit);
    fit();
  }

  /** Draws a frame, with the sky, the fog and the shadows round the player. @param {Vector3Like} feet */
  render(feet) {
    this.#sky.position.copy(this.camera.position);
    Object.assign(this.#fog, { near: 70 + Math.max(0, feet.y) / 2, far: 0.95 * sight });
    // In whole steps, so that shadows do not crawl.
    this.#sun.target.position.copy(feet).divideScalar(8).round().multiplyScalar(8);
    this.#sun.position.copy(this.#sun.target.position).addScaledVector(toSun, 300);
    this.renderer.render(this.scene, this.camera);
  }
}
