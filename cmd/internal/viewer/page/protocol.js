// What the server and the page say to each other. The Go types are in protocol.go.

/** @typedef {[number, number]} Vec2 */
/** @typedef {[number, number, number]} Vec3 */
/** @typedef {[number, number, number, number]} Quat */
/** @typedef {{min: Vec3, max: Vec3}} Box */
/** @typedef {[number, number]} Span The offset and length, in bytes, of an array in a packet's blob. */

/**
 * @typedef {object} World
 * @property {number} id It changes when the world is rebuilt, and is part of every asset's URL.
 * @property {string} name
 * @property {number} tick_rate
 * @property {Box | null} bounds
 * @property {number} actors
 * @property {boolean} sub_cells
 * @property {number} cell_height
 * @property {{id: Vec3, box: Box, actors: number, triangles: number, proxies: number}[]} cells
 * @property {number} pawn_height
 * @property {"terrain" | "level" | ""} ground What bans and rooms lie on.
 * @property {{name: string, cast_shadow: boolean, tint?: Vec3[]}[] | null} layers
 * @property {number[] | null} props The mesh of each prop.
 * @property {Room[] | null} rooms
 */

/** @typedef {{type: "room" | "corridor" | "wall", rect: [number, number, number, number], wall_thickness: number}} Room */
/** @typedef {{name: string, label: Vec3, center?: Vec2, radius?: number, polygon?: Vec2[], path?: Vec2[], width?: number}} Ban */

/** @typedef {{origin: Vec3, groups: {mesh: number, mirrored: boolean, look: boolean, solid: boolean, actors: Span, transforms: Span}[] | null}} Content */
/** @typedef {{surfaces: Surface[] | null}} Mesh */
/** @typedef {{indices: Span, positions: Span, normals: Span, colors: Span, uvs: Span[] | null, material: Material}} Surface */
/** @typedef {{color: [number, number, number, number], double_sided: boolean, textures: Texture[] | null, definition?: Definition}} Material */
/** @typedef {{image: number, sampler?: {magFilter?: number, wrapS?: number, wrapT?: number}}} Texture */

/**
 * @typedef {object} Definition The parts of a glTF material that the page draws.
 * @property {string} [alphaMode]
 * @property {number} [alphaCutoff]
 * @property {Vec3} [emissiveFactor]
 * @property {TextureInfo} [emissiveTexture]
 * @property {{baseColorTexture?: TextureInfo}} [pbrMetallicRoughness]
 * @property {{KHR_materials_pbrSpecularGlossiness?: {diffuseTexture?: TextureInfo}}} [extensions]
 */
/** @typedef {{index: number, texCoord?: number, extensions?: {KHR_texture_transform?: TextureTransform}}} TextureInfo */
/** @typedef {{offset?: Vec2, scale?: Vec2, rotation?: number, texCoord?: number}} TextureTransform */

/**
 * @typedef {{kind: "cleared"}
 *   | {kind: "load_requested" | "unloaded" | "load_cancelled" | "cell_shown" | "cell_hidden" | "proxy_shown" | "proxy_hidden",
 *      cell: number, proxy: boolean, level: number}
 *   | {kind: "actors_present" | "actors_absent", actors: Span}
 *   | {kind: "loose_placed", name: string, cell: Vec3 | null, content: Content}
 *   | {kind: "loose_removed", name: string}
 *   | {kind: "ban_added", ban: Ban}
 *   | {kind: "ban_lifted", name: string}
 *   | BatchEvent} Event
 */

/** @typedef {{layer: number, chunk: {q: number, r: number}, mesh: number, ghost: boolean, storey?: {cell: number, sheet: number}}} BatchID */
/**
 * @typedef {object} BatchEvent
 * @property {"batch_created" | "batch_removed" | "instances_added" | "instance_moved" | "instances_removed" | "batch_faded"} kind
 * @property {BatchID} batch
 * @property {Vec3} origin
 * @property {number} index
 * @property {number} from
 * @property {number} opacity
 * @property {Span} instances
 * @property {Span} variations Empty unless the layer has stretch or tint.
 */

/** @typedef {{name: string, position: Vec3, cell: Vec3, motion: string, held: boolean}} Pawn */
/** @typedef {{id: Vec3, state: string, resident: boolean, visible: boolean, forced: string, demoted_by: string}} CellStatus */
/** @typedef {{actor: number, turn: Quat, shift: Vec3}} Pose Takes an animated actor from where the level has it to where it is. */
/** @typedef {{index: number, shown: number}} FarGroup It has a bit for each part to draw. */
/** @typedef {{kind: string, message: string, actor: string, tick: number, position: Vec3}} Finding */

/**
 * @typedef {object} Status
 * @property {boolean} playing
 * @property {number} speed
 * @property {boolean} bot
 * @property {boolean} debug_draw
 * @property {boolean} debug_overlay
 * @property {string} pawn The one in use.
 * @property {Pawn[]} pawns
 * @property {CellStatus[] | null} cells Those that are not at rest.
 * @property {Pose[] | null} poses
 * @property {FarGroup[] | null} far
 * @property {boolean} making_far
 * @property {boolean} waiting A typed command needs ticks to take effect, and time is paused.
 * @property {{tick: number, in_flight: number, queued: number, cell_count: number, full_cells: number, hlod_cells: number,
 *   resident_bytes: number, peak_resident_bytes: number}} stats
 * @property {{steps: number, total_ns: number, slowest_ns: number, hitches: number}} profile
 * @property {string} problem A mistake in the world file.
 * @property {boolean} reloading
 * @property {{end: number, finding: Finding, cured: string, missed: string, world_changed: boolean, disturbed: boolean, vantage: Vec3} | null} replay
 */

/** @typedef {null | boolean | number | string | Fields} Value */
/** @typedef {{[key: string]: Value | Value[]}} Fields */
/** @typedef {{kind: "report", title: string, subtitle: string, at: Vec3 | null, fields: Fields, actions: {label: string, line: string}[] | null}} Report */
/** @typedef {{kind: "answer" | "error" | "notice", text: string} | {kind: "completions", lines: string[] | null} | Report} Reply */

/** @typedef {{world?: World, events: Event[] | null, replies: Reply[] | null, lines: number, status: Status}} Frame */

/**
 * @typedef {{kind: "ready" | "step" | "jump" | "inspect" | "dismiss" | "interrupt"}
 *   | {kind: "play" | "bot", on: boolean}
 *   | {kind: "speed", speed: number}
 *   | {kind: "seek" | "skip", tick: number}
 *   | {kind: "flip", cell: number | null}
 *   | {kind: "line" | "complete", line: string}
 *   | {kind: "steer", direction: Vec3}
 *   | {kind: "pick", from: Vec3, direction: Vec3, on: boolean}} Request
 */
/** @typedef {(request: Request) => void} Send */

/**
 * A packet is the length of a JSON header, the header, and a blob of arrays.
 * @template Header
 */
export class Packet {
  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    const length = new DataView(buffer).getUint32(0, true);
    /** @type {Header} */
    this.header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
    this.buffer = buffer;
    this.start = 4 + length;
  }

  /** @param {Span} span */
  floats([offset, length]) {
    return new Float32Array(this.buffer, this.start + offset, length / 4);
  }

  /** @param {Span} span */
  ints([offset, length]) {
    return new Int32Array(this.buffer, this.start + offset, length / 4);
  }
}
