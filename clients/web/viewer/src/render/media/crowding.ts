import type { Medium, Vector } from "@tactus/client";

/** The side of a cell, in radii, unless there would then be too many. */
const CELL = 2.6;
const MOST_CELLS = 2 ** 18;
/** Empty cells on each side. */
const MARGIN = 2;
const SAMPLES = 64;

/** How many of a medium's points are about each cell of a grid, smoothed. */
export class Crowding {
  readonly low: Vector;
  readonly cells: Vector;
  readonly side: number;
  readonly counts: Float32Array;
  /** The count in the bulk. */
  readonly usual: number;

  constructor({ points, low, high, radius }: Medium) {
    const along = (axis: 0 | 1 | 2, side: number) => Math.ceil(Math.max(high[axis] - low[axis], 0) / side) + 2 * MARGIN;
    let side = Math.max(CELL * radius, 1e-4);
    while (along(0, side) * along(1, side) * along(2, side) > MOST_CELLS) side *= 1.1;
    this.side = side;
    this.cells = [along(0, side), along(1, side), along(2, side)];
    this.low = [low[0] - MARGIN * side, low[1] - MARGIN * side, low[2] - MARGIN * side];
    const [nx, ny, nz] = this.cells;
    this.counts = new Float32Array(nx * ny * nz);
    this.spread(points);
    for (const stride of [1, nx, nx * ny]) this.blur(stride);
    const sample = Array.from({ length: SAMPLES }, (_, i) => this.around(points, 3 * Math.floor((i * points.length) / 3 / SAMPLES)));
    this.usual = sample.sort((a, b) => a - b)[Math.floor(0.7 * SAMPLES)] || 1;
  }

  /** The count in the cell of the point whose x is at that index. */
  around(points: Float32Array, at: number): number {
    const { low, cells, side } = this;
    const x = Math.floor(((points[at] as number) - low[0]) / side);
    const y = Math.floor(((points[at + 1] as number) - low[1]) / side);
    const z = Math.floor(((points[at + 2] as number) - low[2]) / side);
    return this.counts[x + cells[0] * (y + cells[1] * z)] ?? 0;
  }

  /** Each point is shared among the eight cells whose middles are about it. */
  private spread(points: Float32Array): void {
    const { counts, low, side } = this;
    const [nx, ny] = this.cells;
    for (let i = 0; i < points.length; i += 3) {
      const x = ((points[i] as number) - low[0]) / side - 0.5;
      const y = ((points[i + 1] as number) - low[1]) / side - 0.5;
      const z = ((points[i + 2] as number) - low[2]) / side - 0.5;
      if (!(x >= 0 && y >= 0 && z >= 0)) continue;
      const [u, v, w] = [x - (x | 0), y - (y | 0), z - (z | 0)];
      for (let row = 0; row < 4; row++) {
        const cell = (x | 0) + nx * ((y | 0) + (row & 1) + ny * ((z | 0) + (row >> 1)));
        const share = (row & 1 ? v : 1 - v) * (row & 2 ? w : 1 - w);
        counts[cell] = (counts[cell] as number) + share * (1 - u);
        counts[cell + 1] = (counts[cell + 1] as number) + share * u;
      }
    }
  }

  private blur(stride: number): void {
    const { counts } = this;
    const sharp = counts.slice();
    for (let i = stride; i < counts.length - stride; i++) counts[i] = 0.6 * (sharp[i] as number) + 0.2 * ((sharp[i - stride] as number) + (sharp[i + stride] as number));
  }
}
