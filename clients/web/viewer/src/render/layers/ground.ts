// Planes, ruled in metres and in tens of metres.
import { Group, Quaternion, Vector3 } from "three";
import type { Item } from "../../model/catalogue.js";
import { PALETTE } from "../../model/palette.js";
import type { Part } from "../../model/parts.js";
import type { Layer, Sight } from "../layer.js";
import { Slab } from "./slab.js";

const GRID = /* glsl */ `
vec2 pixel = fwidth(vSpot.xz) + 1e-6;
vec2 ones = (1.0 - min(abs(fract(vSpot.xz - 0.5) - 0.5) / pixel, 1.0)) * max(1.0 - 5.0 * pixel, 0.0);
vec2 tens = (1.0 - min(abs(fract(vSpot.xz / 10.0 - 0.5) - 0.5) * 8.0 / pixel, 1.0)) * max(1.0 - 0.7 * pixel, 0.0);
diffuseColor.rgb *= vSpot.y < -0.01 ? 0.72 : 1.0 - max(0.13 * max(ones.x, ones.y), 0.22 * max(tens.x, tens.y));
`;

const origin = new Vector3();
const rotation = new Quaternion();

export class GroundLayer implements Layer {
  readonly object = new Group();
  private readonly slabs: Slab[] = [];

  draw({ catalogue: { items }, camera }: Sight): void {
    let used = 0;
    for (let i = 0; i < items.length; i++) {
      const item = items[i] as Item;
      if (item.type === "dynamic") continue;
      for (let j = 0; j < item.parts.length; j++) {
        const part = item.parts[j] as Part;
        if (part.finish !== "plane" || item.paint === "glass") continue;
        const slab = this.slabs[used++] ?? this.addSlab();
        origin.copy(part.position).applyQuaternion(item.rotation).add(item.position);
        slab.place(origin, rotation.multiplyQuaternions(item.rotation, part.rotation), camera);
        slab.material.color.copy(item.painted ?? PALETTE.ground);
      }
    }
    this.slabs.forEach((slab, index) => (slab.visible = index < used));
  }

  private addSlab(): Slab {
    // The offset lets a floor or a marking that lies in the plane win over it.
    const slab = new Slab({ polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 }, GRID);
    this.slabs.push(slab);
    this.object.add(slab);
    return slab;
  }
}
