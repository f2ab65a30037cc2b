// A hold that follows a hand: a `target` joint on a body, or a pin in a medium. Letting go leaves it its speed, which is a throw.
import { issuerOf, type JointAxis, type Playable } from "@tactus/client";
import { Vector3 } from "three";
import type { MediumPick } from "../model/picking-media.js";
import type { Pick } from "../model/picking.js";

/** m/s² at the body's rim. Friction in the grip, or a body held by a corner would swing for ever. */
const GRIP = 1.2;
const TURNS = ["twist", "swing_y", "swing_z"] as const;

export interface Hold {
  moveTo(point: Vector3): void;
  release(): void;
}

export class Grab implements Hold {
  private readonly joint: number;
  private readonly anchor = new Vector3();
  private held = true;

  constructor(
    private readonly world: Playable,
    { item, point }: Pick,
  ) {
    const torque = Math.min(1e9, GRIP * item.reach * (world.body(item.id)?.mass ?? 0));
    const axes: JointAxis[] = torque > 0 ? TURNS.map((axis) => ({ axis, motor_speed: 0, max_motor_force: torque })) : [];
    this.joint = world.nextId;
    void world.send({ op: "add_joint", type: "target", body_b: item.id, anchor: this.anchor.copy(point).toArray(), axes }).then(({ status }) => {
      if (status !== "ok") this.held = false;
    });
  }

  moveTo(point: Vector3): void {
    if (!this.held || this.anchor.distanceToSquared(point) < 1e-8) return;
    void this.world.send({ op: "set_joint", joint: this.joint, anchor: this.anchor.copy(point).toArray() });
  }

  release(): void {
    if (this.held) void this.world.send({ op: "remove_joint", joint: this.joint });
    this.held = false;
  }
}

/** How many pins a server lets a player have in another's medium. */
const PINCHES = 10;
let pinchesMade = 0;

export class Pinch implements Hold {
  private readonly pin: { medium: number; key: string };
  private readonly position: Vector3;
  private held = true;

  constructor(
    private readonly world: Playable,
    { medium, point }: MediumPick,
  ) {
    this.pin = { medium: medium.id, key: `${issuerOf(world.nextId)}/${pinchesMade++ % PINCHES}` };
    this.position = point.clone();
    void world.send({ op: "pin", ...this.pin, nearest_to: point.toArray(), position: point.toArray() }).then(({ status }) => {
      if (status !== "ok") this.held = false;
    });
  }

  moveTo(point: Vector3): void {
    if (!this.held || this.position.distanceToSquared(point) < 1e-8) return;
    void this.world.send({ op: "pin", ...this.pin, position: this.position.copy(point).toArray() });
  }

  release(): void {
    if (this.held) void this.world.send({ op: "unpin", ...this.pin });
    this.held = false;
  }
}
