// Vehicles' wheels, which are rays to the engine and so have no shapes.
import { Quaternion, Vector3 } from "three";
import { WHEEL } from "../../model/forms.js";
import { PALETTE } from "../../model/palette.js";
import { makePart } from "../../model/parts.js";
import { Batches } from "../instancing/batches.js";
import { SOLID } from "../instancing/materials.js";
import type { Layer, Sight } from "../layer.js";

/** A cylinder's axis is its y, and an axle is the wheel's x. */
const ONTO_AXLE = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2);

export class WheelLayer implements Layer {
  readonly object = new Batches(SOLID);
  private readonly tyre = makePart(WHEEL);

  draw({ world, catalogue }: Sight): void {
    this.object.begin();
    for (const { body, position, rotation, radius } of world.internals?.wheels() ?? []) {
      const vehicle = catalogue.find(body);
      if (!vehicle) continue;
      this.tyre.position.fromArray(position);
      this.tyre.rotation.set(...rotation).multiply(ONTO_AXLE);
      this.tyre.scale.set(radius, 0.42 * radius, radius);
      this.object.put(vehicle, this.tyre, PALETTE.tyre);
    }
    this.object.end();
  }
}
