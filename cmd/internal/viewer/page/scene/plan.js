import { createTexture } from "../gl/paint.js";

/** @import { Decal } from "../gl/renderer.js" */
/** @import { Ban, Event, Room, World } from "../protocol.js" */
/** @import { Focus } from "./terrain.js" */

const PIXELS = 2048;
/** The side of the painted square, in the focus's steps. */
const STEPS = 384;
const FLOORS = { room: "#b9a98b", corridor: "#a19a8c", wall: "#4d4741" };
export const BAN_COLOR = "#ff7a59";

/** Bans and rooms, painted as a map that lies on the ground. */
export class Plan {
  /** @type {Map<string, Ban>} */
  bans = new Map();
  /** @type {Decal | null} */
  #decal = null;
  #painted = "";

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {World} world
   */
  constructor(gl, world) {
    this.gl = gl;
    this.rooms = world.rooms ?? [];
  }

  /** @param {Event} event */
  apply(event) {
    if (event.kind === "cleared") this.bans.clear();
    else if (event.kind === "ban_added") this.bans.set(event.ban.name, event.ban);
    else if (event.kind === "ban_lifted") this.bans.delete(event.name);
    else return;
    this.#painted = "";
  }

  /** @param {Focus} focus */
  decal(focus) {
    const wanted = JSON.stringify(focus);
    if (wanted !== this.#painted) {
      this.free();
      this.#painted = wanted;
      this.#decal = this.rooms.length + this.bans.size > 0 ? this.#paint(focus) : null;
    }
    return this.#decal;
  }

  free() {
    if (this.#decal) this.gl.deleteTexture(this.#decal.texture);
  }

  /**
   * @param {Focus} focus
   * @returns {Decal | null}
   */
  #paint({ x, y, step }) {
    const { gl } = this;
    const side = STEPS * step;
    const pen = new OffscreenCanvas(PIXELS, PIXELS).getContext("2d", { willReadFrequently: true });
    if (!pen) return null;
    pen.scale(PIXELS / side, PIXELS / side);
    pen.translate(side / 2 - x, side / 2 - y);
    paintRooms(pen, this.rooms);
    this.bans.forEach((ban) => paintBan(pen, ban, 0.4 * step));
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    const texture = createTexture(gl, pen.canvas, gl.RGBA8);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    return { texture, corner: [x - side / 2, y - side / 2], side };
  }
}

/**
 * Floors go over the walls round them, and solid walls over floors.
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {Room[]} rooms
 */
function paintRooms(pen, rooms) {
  /** @type {(room: Room, color: string, grow: number) => void} */
  const fill = ({ rect: [x0, y0, x1, y1] }, color, grow) => {
    pen.fillStyle = color;
    pen.fillRect(x0 - grow, y0 - grow, x1 - x0 + 2 * grow, y1 - y0 + 2 * grow);
  };
  rooms.filter((room) => room.type !== "wall").forEach((room) => fill(room, FLOORS.wall, room.wall_thickness));
  for (const type of /** @type {const} */ (["corridor", "room", "wall"])) {
    rooms.filter((room) => room.type === type).forEach((room) => fill(room, FLOORS[type], 0));
  }
}

/**
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {Ban} ban
 * @param {number} edge The width of its outline.
 */
function paintBan(pen, ban, edge) {
  const shape = new Path2D();
  const [x, y] = ban.center ?? [0, 0];
  if (ban.radius) shape.arc(x, y, ban.radius, 0, 2 * Math.PI);
  (ban.polygon ?? ban.path)?.forEach((point) => shape.lineTo(...point));
  Object.assign(pen, { fillStyle: `${BAN_COLOR}30`, strokeStyle: `${BAN_COLOR}70`, lineCap: "round", lineJoin: "round", lineWidth: ban.width ?? edge });
  if (!ban.path) {
    shape.closePath();
    pen.fill(shape, "evenodd");
    pen.strokeStyle = BAN_COLOR;
  }
  pen.stroke(shape);
}
