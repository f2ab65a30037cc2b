// Water: endless, or in a box or a ball.
import type { Field } from "@tactus/client";
import { Group, Quaternion, Vector3 } from "three";
import { BOX, SPHERE } from "../../model/forms.js";
import { PALETTE } from "../../model/palette.js";
import { makePart, type Part } from "../../model/parts.js";
import type { Pose } from "../instancing/batch.js";
import { Batches } from "../instancing/batches.js";
import { WATER } from "../instancing/materials.js";
import type { Layer, Sight } from "../layer.js";
import { Slab } from "./slab.js";

const RIPPLES = /* glsl */ `
vec2 spot = vSpot.xz * 1.7;
float wave = sin(spot.x + 1.3 * sin(spot.y * 0.8)) * sin(spot.y * 1.3 + 1.1 * sin(spot.x * 0.6));
diffuseColor.rgb += 0.09 * smoothstep(0.35, 1.0, wave) * max(0.0, 1.0 - 2.0 * length(fwidth(spot)));
`;

/** Milliseconds between looks for a field that changed while nothing moved. */
const LOOK_EVERY = 500;

export function poseOf(field: Field): Pose {
  return { position: new Vector3(...(field.position ?? [])), rotation: new Quaternion(...(field.rotation ?? [])).normalize() };
}

/** Undefined for a field that has no bounds. */
export function regionOf({ half_extents, radius }: Field): Part | undefined {
  if (half_extents) return makePart(BOX, new Vector3(...half_extents));
  return radius === undefined ? undefined : makePart(SPHERE, new Vector3().setScalar(radius));
}

export class WaterLayer implements Layer {
  private readonly pools = new Batches(WATER);
  private readonly seas: Slab[] = [];
  readonly object = new Group().add(this.pools);
  private seen = "";
  private nextLook = 0;

  isStale({ world, now }: Sight): boolean {
    if (now < this.nextLook) return false;
    this.nextLook = now + LOOK_EVERY;
    const before = this.seen;
    this.seen = JSON.stringify(world.internals?.fields() ?? []);
    return this.seen !== before;
  }

  draw({ world, camera }: Sight): void {
    let used = 0;
    this.pools.begin();
    for (const field of world.internals?.fields() ?? []) {
      if (field.type !== "water") continue;
      const [pose, region] = [poseOf(field), regionOf(field)];
      if (region) this.pools.put(pose, region, PALETTE.water);
      else (this.seas[used++] ?? this.addSea()).place(pose.position, pose.rotation, camera);
    }
    this.pools.end();
    this.seas.forEach((sea, index) => (sea.visible = index < used));
  }

  private addSea(): Slab {
    const sea = new Slab({ color: PALETTE.water, transparent: true, opacity: WATER.opacity, depthWrite: false }, RIPPLES);
    this.seas.push(sea);
    this.object.add(sea);
    return sea;
  }
}
