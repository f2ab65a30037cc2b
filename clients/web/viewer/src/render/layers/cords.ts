// Joints that span a gap: ropes, rods, springs and everybody's grabs. Without them their bodies would float.
import type { JointType } from "@tactus/client";
import { type Color, Quaternion, Vector3 } from "three";
import { PALETTE } from "../../model/palette.js";
import { Cords } from "../instancing/cords.js";
import type { Layer, Sight } from "../layer.js";

const SPANNING: ReadonlySet<JointType> = new Set(["rope", "distance", "spring", "target"]);
/** These get a stud where they hold on to the world. */
const PINNED: ReadonlySet<JointType> = new Set([...SPANNING, "ball", "hinge"]);
/** Reading joints costs for each one, so a world of many, with none to draw, is read once in so many pictures. */
const JOINTS_PER_PICTURE = 100;
const COIL_STEPS = 48;
const UP = new Vector3(0, 1, 0);
const [a, b, from, to, along] = [new Vector3(), new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const coilAxes = new Quaternion();

export class CordLayer implements Layer {
  readonly object = new Cords();
  private picturesToSkip = 0;
  private grabDrawnAt: number | undefined;

  /** A grab can move or end while its body is stuck. */
  isStale({ world }: Sight): boolean {
    return this.grabDrawnAt !== undefined && this.grabDrawnAt !== world.tick;
  }

  draw({ world, camera }: Sight): void {
    if (this.picturesToSkip-- > 0) return;
    const joints = world.joints();
    const cords = joints.filter((joint) => SPANNING.has(joint.type));
    this.picturesToSkip = cords.length > 0 ? 0 : Math.min(30, Math.floor(joints.length / JOINTS_PER_PICTURE));
    this.grabDrawnAt = undefined;
    this.object.begin(true);
    for (const { type, anchorA, anchorB } of cords) {
      a.fromArray(anchorA);
      b.fromArray(anchorB);
      const radius = Math.max(0.015, 0.8 * camera.metresPerPixel(b));
      const colour = type === "target" ? PALETTE.accent : PALETTE.rope;
      if (type === "target") this.grabDrawnAt = world.tick;
      if (type === "spring") this.putCoil(radius, colour);
      else this.object.span(a, b, radius, colour);
    }
    for (const { type, anchorA, bodyA } of joints) {
      if (bodyA !== undefined || !PINNED.has(type)) continue;
      a.fromArray(anchorA);
      this.object.span(a, a, Math.max(0.06, 3 * camera.metresPerPixel(a)), type === "target" ? PALETTE.accent : PALETTE.rope);
    }
    this.object.end();
  }

  private putCoil(radius: number, colour: Color): void {
    coilAxes.setFromUnitVectors(UP, along.subVectors(b, a).normalize());
    const length = a.distanceTo(b);
    from.copy(a);
    for (let step = 1; step <= COIL_STEPS; step++) {
      const out = step === COIL_STEPS ? 0 : 0.09;
      to.set(out * Math.cos(step), (length * step) / COIL_STEPS, out * Math.sin(step)).applyQuaternion(coilAxes).add(a);
      this.object.span(from, to, radius, colour);
      from.copy(to);
    }
  }
}
