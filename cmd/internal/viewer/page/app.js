import { Camera } from "./camera.js";
import { Renderer } from "./gl/renderer.js";
import { Keyboard, listenToPointer } from "./input.js";
import { Link } from "./link.js";
import { add, clamp, distance } from "./math.js";
import { formName } from "./scene/flip.js";
import { Scene } from "./scene/scene.js";
import { Console } from "./ui/console.js";
import { find, say } from "./ui/dom.js";
import { showReport } from "./ui/inspector.js";
import { showLabels } from "./ui/labels.js";
import { showOverlay } from "./ui/overlay.js";
import { showSlices } from "./ui/slices.js";
import { Transport, isPressed, setPressed } from "./ui/transport.js";

/** @import { Frame, Packet, Reply, Send, Status, Vec3, World } from "./protocol.js" */

/** Joins the stream, the scene, the camera and the controls. It draws only when something has changed. */
export class App {
  canvas = find("view", HTMLCanvasElement);
  preview = find("preview", HTMLButtonElement);
  collision = find("collision", HTMLButtonElement);
  renderer = new Renderer(this.canvas);
  camera = new Camera();
  /** @type {Scene | null} */
  scene = null;
  #stale = false;
  #scheduled = false;
  #paintedAt = 0;
  /** Console lines that have been sent, and that have ended. */
  #lines = { sent: 0, ended: 0 };

  /** @param {() => void} onClose */
  constructor(onClose) {
    const link = new Link((frame) => this.#receive(frame), onClose);
    /** @type {Send} */
    const send = (request) => {
      if (request.kind === "line") this.#lines.sent++;
      link.send(request);
      this.#showWork();
    };
    this.transport = new Transport(send);
    this.console = new Console(send);
    const keyboard = new Keyboard(this.camera, send, (event) => this.transport.scrub(event));
    /** @param {Vec3} direction */
    const pick = (direction) => send({ kind: "pick", from: this.camera.eye, direction, on: isPressed(this.preview) });
    listenToPointer(this.canvas, this.camera, pick, () => {
      keyboard.turned();
      this.redraw();
    });
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    this.#onClick("orbit", () => this.#orbit());
    this.#onClick("follow", () => this.#follow());
    this.#onClick("preview", () => setPressed(this.preview, !isPressed(this.preview)));
    this.#onClick("collision", () => setPressed(this.collision, !isPressed(this.collision)));
    this.#onClick("flip", () => {
      this.scene?.flip();
      send({ kind: "flip", cell: this.scene?.flipped?.cell ?? null });
    });
    this.#onClick("close", () => send({ kind: "dismiss" }));
  }

  redraw() {
    this.#stale = true;
    this.#schedule();
  }

  /**
   * @param {string} id
   * @param {() => void} action
   */
  #onClick(id, action) {
    find(id, HTMLButtonElement).onclick = () => {
      action();
      this.redraw();
    };
  }

  /** @param {Packet<Frame>} frame */
  #receive(frame) {
    const { world, status, replies, lines } = frame.header;
    if (world) this.#enter(world, status);
    if (!this.scene) return;
    const started = this.scene.status.stats.tick === 0 && status.stats.tick > 0;
    if (started) setPressed(this.preview, false);
    if (this.scene.apply(frame) || started) this.#stale = true;
    replies?.forEach((reply) => this.#hear(reply));
    this.#lines.ended = lines;
    this.#showWork();
    this.#schedule();
  }

  /** @param {number | undefined} form */
  #showFlip(form) {
    const button = find("flip", HTMLButtonElement);
    setPressed(button, form !== undefined);
    say(button, form === undefined ? "Flip" : formName(form));
  }

  #showWork() {
    const working = this.#lines.sent > this.#lines.ended ? "Working… Esc in the console stops it." : "";
    say(find("busy", HTMLElement), this.scene?.status.reloading ? `Reloading ${this.scene.world.name}…` : working);
  }

  /**
   * @param {World} world
   * @param {Status} status
   */
  #enter(world, status) {
    const first = !this.scene;
    this.scene?.free();
    this.scene = new Scene(this.renderer.gl, world, status, () => this.redraw());
    this.#stale = true;
    this.camera.bounds = world.bounds;
    document.title = `${world.name} · Staffa`;
    showSlices(
      world,
      (line) => this.console.run(line),
      (box) => {
        this.camera.frame(box);
        this.redraw();
      },
    );
    if (!first) return;
    const waiting = !status.playing && !status.replay && status.stats.tick === 0;
    setPressed(this.preview, waiting);
    this.#fitCamera();
    this.camera.tiltFor(world.bounds);
    if (waiting && world.bounds) this.#orbit();
    else this.#follow();
    this.#moveCamera(Infinity);
  }

  /** @param {Reply} reply */
  #hear(reply) {
    if (reply.kind === "completions") return this.console.complete(reply.lines ?? []);
    if (reply.kind !== "report") return this.console.print(reply.kind, reply.text);
    showReport(reply, (line) => this.console.run(line));
    if (this.scene) this.scene.picked = reply.at;
    this.#stale = true;
  }

  /** Far enough back to see the bands round the pawn. */
  get #followDistance() {
    const box = this.scene?.world.cells[0]?.box;
    return box ? clamp(14 * (box.max[2] - box.min[2]), 30, 200) : 100;
  }

  #follow() {
    this.camera.follow(this.#followDistance);
  }

  #orbit() {
    const { target } = this.camera;
    this.camera.frame(this.scene?.world.bounds ?? { min: add(target, [-50, -50, 0]), max: add(target, [50, 50, 0]) });
  }

  #fitCamera() {
    this.camera.aspect = Math.max(1, this.canvas.clientWidth) / Math.max(1, this.canvas.clientHeight);
  }

  /** @param {number} seconds */
  #moveCamera(seconds) {
    const { camera, scene } = this;
    if (camera.following && scene?.pawn) camera.goal.target = add(scene.pawn.position, [0, 0, scene.world.pawn_height]);
    const vantage = scene?.status.replay?.vantage;
    if (camera.following && camera.guided && vantage?.some(Boolean)) camera.standAt(vantage, this.#followDistance);
    const place = scene?.finding?.position;
    const isApart = place && scene.pawn && distance(place, scene.pawn.position) > 2 * scene.world.pawn_height;
    if (camera.following && camera.guided && isApart) camera.takeIn(place);
    return camera.ease(seconds);
  }

  #schedule() {
    this.canvas.ariaBusy = "true";
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame((now) => this.#paint(now));
  }

  /** @param {number} now */
  #paint(now) {
    const { camera, scene } = this;
    this.#scheduled = false;
    if (!scene) return;
    const moved = this.#moveCamera(this.#paintedAt ? (now - this.#paintedAt) / 1000 : 1 / 60);
    this.#paintedAt = moved ? now : 0;
    if (moved || this.#stale) {
      this.#stale = false;
      this.#fitCamera();
      const picture = scene.picture(camera, isPressed(this.preview), isPressed(this.collision));
      this.renderer.render(picture, camera);
      showLabels(picture.labels, camera);
    }
    showOverlay(scene, this.renderer.calls, isPressed(this.preview));
    this.transport.show(scene);
    this.#showFlip(scene.flipped?.form);
    setPressed(find("follow", HTMLButtonElement), camera.following);
    setPressed(find("orbit", HTMLButtonElement), !camera.following);
    if (moved) this.#schedule();
    else this.canvas.ariaBusy = String(scene.assets.pending > 0 || scene.status.making_far);
  }
}
