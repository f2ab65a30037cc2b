// Liquid: balls that overlap and share one light, so that they run together. Where they are few, they are foam.
import type { Medium } from "@tactus/client";
import { Balls } from "./balls.js";

/** In radii: the size that a ball is drawn at, and the side of the cells in which they are counted. */
const [SWELLING, CELL] = [1.7, 4];
const MOST_CELLS = 2 ** 18;

const SURFACE = /* glsl */ `
float foam = smoothstep(0.72, 0.1, vTone);
diffuseColor.rgb = mix(diffuseColor.rgb * (1.25 - 0.55 * vTone), vec3(0.82, 0.93, 1.0), 0.85 * foam);`;
const NORMAL = /* glsl */ `
vec3 normal = normalize(mat3(viewMatrix) * vec3(0.0, 0.8, 0.0) + vec3(vDisc * (0.06 + 0.7 * foam), 1.0));
vec3 nonPerturbedNormal = normal;`;

/** How many points are about each, spread over the nearest cells so that it changes smoothly. */
class Crowding {
  private counts = new Float32Array();
  private readonly low = [0, 0, 0];
  private readonly strides = [0, 0, 0];
  private readonly shares = [0, 0, 0];
  private side = 1;
  /** What a point in the bulk sees. */
  private usual = 1;

  count({ points, low, high, radius }: Medium): void {
    const sizes = high.map((end, axis) => end - (low[axis] as number));
    const lengths = () => sizes.map((size) => Math.floor(size / this.side) + 2);
    for (this.side = Math.max(CELL * radius, 1e-4); lengths().reduce((a, b) => a * b) > MOST_CELLS; ) this.side *= 1.26;
    const [nx = 0, ny = 0, nz = 0] = lengths();
    this.counts = new Float32Array(Math.max(nx * ny * nz, 0));
    this.low.splice(0, 3, ...low);
    this.strides.splice(0, 3, 1, nx, nx * ny);
    for (let i = 0; i < points.length; i += 3) this.visit(points, i, 1);
    const sample = Array.from({ length: 64 }, (_, i) => this.visit(points, 3 * Math.floor((i * points.length) / 192), 0));
    this.usual = sample.sort((a, b) => a - b)[40] || 1;
  }

  /** 1 in the bulk, and less towards the air. */
  around(points: Float32Array, point: number): number {
    return Math.min(this.visit(points, 3 * point, 0) / this.usual, 1);
  }

  private visit(points: Float32Array, at: number, added: number): number {
    const { counts, shares, strides } = this;
    let [first, seen] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const place = Math.max(((points[at + axis] as number) - (this.low[axis] as number)) / this.side, 0);
      first += Math.floor(place) * (strides[axis] as number);
      shares[axis] = place - Math.floor(place);
    }
    for (let corner = 0; corner < 8; corner++) {
      let [cell, weight] = [first, 1];
      for (let axis = 0; axis < 3; axis++) {
        const isUpper = (corner >> axis) & 1;
        cell += isUpper * (strides[axis] as number);
        weight *= isUpper ? (shares[axis] as number) : 1 - (shares[axis] as number);
      }
      if (cell < counts.length) seen += weight * (counts[cell] = (counts[cell] as number) + added * weight);
    }
    return seen;
  }
}

export class Liquid extends Balls {
  private readonly crowding = new Crowding();

  constructor() {
    super(SURFACE, NORMAL);
  }

  override take(medium: Medium): void {
    this.crowding.count(medium);
    super.take(medium);
    this.size *= SWELLING;
  }

  protected override toneOf({ points }: Medium, point: number): number {
    return this.crowding.around(points, point);
  }
}
