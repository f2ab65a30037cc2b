// Arithmetic on poses, for drawing. None of it reaches a simulation.
import type { Quaternion, Vector } from "./commands.js";
import { FLOATS_PER_POSE, type Frame } from "./world.js";

export function emptyFrame(capacity = 0): Frame {
  return {
    count: 0,
    ids: new Float64Array(capacity),
    poses: new Float32Array(capacity * FLOATS_PER_POSE),
    revisions: new Uint32Array(capacity),
    asleep: new Uint8Array(capacity),
  };
}

/** The same frame if it has room, and otherwise a new one. */
export function resized(frame: Frame, count: number): Frame {
  const roomy = frame.ids.length >= count ? frame : emptyFrame(Math.ceil(count * 1.5));
  roomy.count = count;
  return roomy;
}

/** Goes a share of the way from one pose to another, turning the short way round. Offsets count numbers. */
export function blendPose(
  out: Float32Array,
  outAt: number,
  from: ArrayLike<number>,
  fromAt: number,
  to: ArrayLike<number>,
  toAt: number,
  share: number,
): void {
  let alignment = 0;
  for (let i = 3; i < FLOATS_PER_POSE; i++) alignment += (from[fromAt + i] ?? 0) * (to[toAt + i] ?? 0);
  let square = 0;
  for (let i = 0; i < FLOATS_PER_POSE; i++) {
    const start = (from[fromAt + i] ?? 0) * (i >= 3 && alignment < 0 ? -1 : 1);
    const part = start + ((to[toAt + i] ?? 0) - start) * share;
    out[outAt + i] = part;
    if (i >= 3) square += part * part;
  }
  const scale = 1 / Math.sqrt(square || 1);
  for (let i = 3; i < FLOATS_PER_POSE; i++) out[outAt + i] = (out[outAt + i] ?? 0) * scale;
}

export function add(a: Vector, b: Vector, timesB = 1): Vector {
  return [a[0] + b[0] * timesB, a[1] + b[1] * timesB, a[2] + b[2] * timesB];
}

/** The turn `b`, and then the turn `a`. */
export function compose([x, y, z, w]: Quaternion, [X, Y, Z, W]: Quaternion): Quaternion {
  return [
    w * X + x * W + y * Z - z * Y,
    w * Y + y * W + z * X - x * Z,
    w * Z + z * W + x * Y - y * X,
    w * W - x * X - y * Y - z * Z,
  ];
}

export function inverse([x, y, z, w]: Quaternion): Quaternion {
  return [-x, -y, -z, w];
}

export function rotate(rotation: Quaternion, vector: Vector): Vector {
  const [x, y, z] = compose(compose(rotation, [...vector, 0]), inverse(rotation));
  return [x, y, z];
}
