import { type Color, Quaternion, Vector3 } from "three";
import { CAPSULE } from "../../model/forms.js";
import { makePart } from "../../model/parts.js";
import { Batches } from "./batches.js";
import { SOLID } from "./materials.js";

const UP = new Vector3(0, 1, 0);
const WORLD = { position: new Vector3(), rotation: new Quaternion() };
const along = new Vector3();

/** Capsules, each given by its ends. */
export class Cords extends Batches {
  private readonly cord = makePart(CAPSULE);

  constructor() {
    super(SOLID);
  }

  span(start: Vector3, end: Vector3, radius: number, colour: Color): void {
    const { cord } = this;
    const length = along.subVectors(end, start).length();
    cord.position.lerpVectors(start, end, 0.5);
    cord.rotation.setFromUnitVectors(UP, length > 0 ? along.divideScalar(length) : UP);
    cord.scale.setScalar(radius);
    cord.stretch = length / 2 - radius;
    this.put(WORLD, cord, colour);
  }
}
