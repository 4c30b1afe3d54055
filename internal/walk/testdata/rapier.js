// Plays the job's flights with Rapier's character controller, and prints where each ends.
import { indices, job, load, positions, upY, upZ } from "./job.js";

const module = await load("@dimforge/rapier3d-compat"), RAPIER = module.default ?? module;
await RAPIER.init();

const { body } = job, tick = 1 / 60, offset = 0.01, slope = (body.max_slope * Math.PI) / 180;
const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(body.height / 2 - body.radius, body.radius - offset));
world.step();
const controller = world.createCharacterController(offset), collision = new RAPIER.CharacterCollision();
controller.setMaxSlopeClimbAngle(slope);
controller.setMinSlopeSlideAngle(slope);
controller.enableAutostep(body.step_height, 0.05, false);
controller.enableSnapToGround(body.step_height);

/** A game's usual loop round the controller: gravity, a jump, and air control. */
class Character {
  /** @param {number[]} feet */
  constructor(feet) {
    this.feet = upY(feet);
    this.feet.y += offset / 10; // The collider is already thinner by the offset.
    this.stands = true;
    this.rise = 0;
    this.takeoff = [0, 0];
    this.stuck = 0;
  }

  /** Returns whether it has landed. @param {number[]} wish @param {boolean} jumps */
  step(wish, jumps) {
    if (this.stands) [this.takeoff, this.rise] = [wish, jumps ? Math.sqrt(2 * body.gravity * body.jump_height) : 0];
    const change = [wish[0] - this.takeoff[0], wish[1] - this.takeoff[1]];
    const share = Math.min(1, (body.air_control * body.walk_speed) / (Math.hypot(...change) || 1));
    const before = this.rise, { feet } = this;
    this.rise = Math.max(before - body.gravity * tick, -body.terminal_speed);
    const way = upY([this.takeoff[0] + share * change[0], this.takeoff[1] + share * change[1], (before + this.rise) / 2].map((v) => v * tick));
    capsule.setTranslation({ x: feet.x, y: feet.y + body.height / 2, z: feet.z });
    controller.computeColliderMovement(capsule, way);
    const moved = controller.computedMovement();
    this.feet = { x: feet.x + moved.x, y: feet.y + moved.y, z: feet.z + moved.z };
    // Rapier calls a cliff ground too, so a game looks at the normals.
    let floor = false, steep = false;
    for (let i = 0; i < controller.numComputedCollisions(); i++) {
      const up = controller.computedCollision(i, collision).normal1.y;
      if (up < -Math.cos(slope)) this.rise = Math.min(this.rise, 0);
      floor ||= up >= Math.cos(slope);
      steep ||= up > 0.05 && up < Math.cos(slope);
    }
    // Its snap to the ground drags a body down a cliff with no collision.
    steep ||= -moved.y > Math.tan(slope) * Math.hypot(moved.x, moved.z) + 2 * offset;
    const stood = this.stands;
    this.stuck = way.y < 0 && moved.y > way.y / 20 ? this.stuck + 1 : 0;
    this.stands = this.rise <= 0 && (floor || (stood && controller.computedGrounded() && !steep) || this.stuck > 30);
    return this.stands && !stood;
  }

  get lost() { return this.feet.y < job.void; }
}

/** Gives the inputs that the sweep gives, which end when our body lands. */
function fly({ From, Velocity, Steer, Jumps, SteerAt, Ticks, Brakes }) {
  const character = new Character(From), stopAt = Brakes ? Ticks - 1 : Ticks;
  for (let t = 0; t < 3600 && !character.lost && (t < Ticks || !character.stands); t++) {
    const steered = SteerAt > 0 && t >= SteerAt;
    character.step(t >= stopAt ? [0, 0] : steered ? Steer : Velocity, Jumps && t === 0);
  }
  return { From, To: upZ(character.feet), Lands: !character.lost };
}

console.log(JSON.stringify(job.flights.map(fly)));
