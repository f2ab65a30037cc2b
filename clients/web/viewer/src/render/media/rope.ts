// A rope: a capsule for each of its links.
import type { Medium } from "@tactus/client";
import { type Color, Vector3 } from "three";
import { Cords } from "../instancing/cords.js";
import type { Sight } from "../layer.js";
import type { Figure } from "./figure.js";

/** Pixels. */
const LEAST_RADIUS = 1.4;
const [from, to] = [new Vector3(), new Vector3()];

export class Rope implements Figure {
  readonly object = new Cords();
  private medium: Medium | undefined;

  take(medium: Medium): void {
    this.medium = medium;
  }

  dress(colour: Color, { camera }: Sight): void {
    if (!this.medium) return;
    const { points, faces, radius } = this.medium;
    this.object.begin(true);
    for (let i = 0; i < faces.length; i += 2) {
      from.fromArray(points, 3 * (faces[i] as number));
      to.fromArray(points, 3 * (faces[i + 1] as number));
      this.object.span(from, to, Math.max(radius, LEAST_RADIUS * camera.metresPerPixel(to)), colour);
    }
    this.object.end();
  }

  dispose(): void {
    this.object.begin(true);
    this.object.end();
  }
}
