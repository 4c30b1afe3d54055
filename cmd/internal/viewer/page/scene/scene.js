import { Assets } from "../assets.js";
import { add } from "../math.js";
import { LOOKS, channels, outlineCells } from "./cells.js";
import { Content } from "./content.js";
import { markFlip, nextFlip } from "./flip.js";
import { Level } from "./level.js";
import { PAWN_COLOR, Pawns, target } from "./markers.js";
import { BAN_COLOR, Plan } from "./plan.js";
import { Preview } from "./preview.js";
import { Scatter } from "./scatter.js";
import { Terrain, focusOf } from "./terrain.js";

/** @import { Camera } from "../camera.js" */
/** @import { Picture, Style } from "../gl/renderer.js" */
/** @import { CellStatus, Frame, Packet, Status, Vec3, World } from "../protocol.js" */
/** @import { Label } from "../ui/labels.js" */
/** @import { Flip } from "./flip.js" */

/** @typedef {Picture & {labels: Label[]}} LabelledPicture */

/** @type {Style} */
const FAILED_FLOOR = { tint: [1, 0.02, 0.02, 0.9], opacity: 0.6, shadowless: true, throughWalls: true };

/** One world as the stream has described it so far. */
export class Scene {
  /** The point that the inspector is about. @type {Vec3 | null} */
  picked = null;
  /** @type {Flip | null} */
  flipped = null;
  /** @type {Preview | null} */
  #preview = null;
  /** @type {Content | null} */
  #failedFloor = null;
  /** The cells that are not at rest, by id. @type {Map<string, CellStatus>} */
  #cells = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {World} world
   * @param {Status} status
   * @param {() => void} onChange
   */
  constructor(gl, world, status, onChange) {
    this.world = world;
    this.status = status;
    this.assets = new Assets(gl, world.id, onChange);
    this.level = new Level(world, this.assets);
    this.scatter = new Scatter(world, this.assets);
    this.terrain = new Terrain(this.assets);
    this.plan = new Plan(gl, world);
    this.pawns = new Pawns(gl, world.pawn_height);
  }

  /** The pawn in use. */
  get pawn() {
    return this.status.pawns.find((pawn) => pawn.name === this.status.pawn);
  }

  /** The replay's finding, once it has been reached. */
  get finding() {
    const { replay, stats } = this.status;
    return replay?.finding.kind && !replay.disturbed && stats.tick >= replay.end ? replay.finding : null;
  }

  /**
   * Takes in a frame, and reports whether the picture may have changed.
   * @param {Packet<Frame>} packet
   */
  apply(packet) {
    const { events, status } = packet.header;
    for (const event of events ?? []) {
      this.level.apply(event, packet);
      this.scatter.apply(event, packet);
      this.plan.apply(event);
    }
    const before = this.#signature();
    const ticks = status.stats.tick - this.status.stats.tick;
    this.status = status;
    this.#cells = new Map(status.cells?.map((cell) => [String(cell.id), cell]));
    this.level.pose(status.poses ?? []);
    this.pawns.track(this.pawn, ticks / this.world.tick_rate);
    return Boolean(events?.length) || before !== this.#signature();
  }

  /**
   * @param {Camera} camera
   * @param {boolean} previewing
   * @param {boolean} collision Whether to draw that in place of the level's looks.
   */
  picture(camera, previewing, collision) {
    const focus = focusOf(camera);
    /** @type {LabelledPicture} */
    const picture = {
      draws: [...this.#levelDraws(previewing, collision), ...this.scatter.draws(), this.pawns.draw(this.status.pawns, camera)],
      terrain: this.world.ground === "terrain" ? this.terrain.draws(focus) : [],
      plan: this.plan.decal(focus),
      lines: this.picked ? target(this.picked, [1, 1, 1], camera) : [],
      labels: [],
    };
    if (previewing || this.status.debug_draw) this.#annotate(picture, camera, previewing);
    if (this.flipped) {
      const { lines, label } = markFlip(this.world, this.flipped, camera);
      picture.lines = picture.lines.concat(lines);
      picture.labels.push(label);
    }
    this.#markFinding(picture, camera);
    return picture;
  }

  /** Shows the next form of the cell that was clicked, or else of the pawn's. After the last, the kernel chooses again. */
  flip() {
    this.flipped = nextFlip(this.world, this.flipped, this.picked, this.pawn?.position ?? [0, 0, 0]);
  }

  free() {
    for (const part of [this.assets, this.level, this.scatter, this.terrain, this.plan, this.pawns, this.#preview, this.#failedFloor]) part?.free();
  }

  /** The parts of the status that are drawn. */
  #signature() {
    const { pawns, cells, poses, far, debug_draw } = this.status;
    return JSON.stringify([pawns, cells, poses, far, debug_draw, this.finding]);
  }

  /**
   * @param {boolean} previewing
   * @param {boolean} collision
   */
  #levelDraws(previewing, collision) {
    if (previewing) return (this.#preview ??= new Preview(this.world, this.assets)).draws(this.flipped, collision);
    this.#preview?.free();
    this.#preview = null;
    return this.level.draws((id) => this.#cells.get(String(id))?.visible ?? false, this.status, this.flipped, collision);
  }

  /**
   * @param {LabelledPicture} picture
   * @param {Camera} camera
   * @param {boolean} previewing
   */
  #annotate(picture, camera, previewing) {
    const { lines, labels } = outlineCells(this.world, previewing ? null : this.#cells, camera);
    picture.lines = picture.lines.concat(lines, this.pawns.trail());
    picture.labels = labels.concat(
      [...this.plan.bans.values()].map((ban) => ({ at: ban.label, title: ban.name, detail: "ban", color: BAN_COLOR, rank: 1, leftward: true })),
      this.status.pawns.map((pawn) => {
        const at = add(pawn.position, [0, 0, 1.3 * this.pawns.sizeOf(pawn, camera)]);
        return { at, title: pawn.name, detail: pawn.held ? "held" : "", color: PAWN_COLOR, rank: 8, leftward: true };
      }),
    );
  }

  /**
   * @param {LabelledPicture} picture
   * @param {Camera} camera
   */
  #markFinding(picture, camera) {
    const { finding } = this;
    if (!finding) return;
    const { color } = LOOKS.error;
    this.#failedFloor ??= Content.fetch(this.assets, "finding");
    this.#failedFloor.place({ ...this.level.actors, present: null });
    picture.draws = this.#failedFloor.draws(FAILED_FLOOR, true).concat(picture.draws);
    picture.lines.push(...target(finding.position, channels(color), camera));
    picture.labels.push({ at: finding.position, title: finding.kind, detail: finding.actor, color, rank: 9 });
  }
}
