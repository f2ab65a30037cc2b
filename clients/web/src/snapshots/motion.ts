// How the next pose of a body is guessed, and what is learnt from the miss. docs/snapshot-coding.md specifies it.
import type { Quaternion, Vector } from "../commands.js";
import { compose, inverse } from "../poses.js";

export const STAYS = 0;
export const COASTS = 1;
export const FALLS = 2;
export const AXES = [0, 1, 2] as const;

const SPIN_ONE = 2 ** 18;

type Triple = [number, number, number];

/** A body in one snapshot. All are integers. */
export interface Motion {
  tick: number;
  position: Triple;
  rotation: [number, number, number, number];
  asleep: number;
  path: number;
  turns: number;
  velocity: Triple;
  fraction: Triple;
  spin: Triple;
  /** How large the last misses were: of each axis, and then of the rotation. */
  misses: [number, number, number, number];
}

/** From an earlier motion to the snapshot that is being read. `one` is 1 as a part of a rotation. */
export interface Flight {
  from: Motion;
  ticks: number;
  gravity: Vector;
  one: number;
}

export function stillMotion(tick: number, one: number): Motion {
  return {
    tick,
    position: [0, 0, 0],
    rotation: [0, 0, 0, one],
    asleep: 0,
    path: STAYS,
    turns: 0,
    velocity: [0, 0, 0],
    fraction: [0, 0, 0],
    spin: [0, 0, 0],
    misses: [5, 5, 5, 5],
  };
}

export const divide = (a: number, b: number): number => Math.floor((a + Math.floor(b / 2)) / b);
const within = (value: number, bound: number): number => Math.min(Math.max(value, -bound), bound);

function pull({ gravity, ticks }: Flight, path: number, axis: 0 | 1 | 2): number {
  return path === FALLS ? gravity[axis] * ticks : 0;
}

/** In 256ths of a step. */
export function travel(flight: Flight, path: number, axis: 0 | 1 | 2): number {
  if (path === STAYS) return 0;
  const { from, ticks } = flight;
  return from.fraction[axis] + (from.velocity[axis] + divide(pull(flight, path, axis), 2)) * ticks;
}

export function turned({ from, ticks }: Flight): Quaternion {
  const [x, y, z] = from.spin.map((spin) => within(spin * ticks, SPIN_ONE)) as Triple;
  const square = divide(x * x + y * y + z * z, SPIN_ONE);
  const product = compose([2 * x, 2 * y, 2 * z, SPIN_ONE - square], from.rotation);
  return product.map((part) => divide(part, SPIN_ONE + square)) as Motion["rotation"];
}

export function learn(flight: Flight, motion: Motion): void {
  const { from, ticks, one } = flight;
  const turn = compose(motion.rotation, inverse(from.rotation));
  for (const axis of AXES) {
    const miss = (motion.position[axis] - from.position[axis]) * 256 - travel(flight, motion.path, axis);
    const near = motion.path !== STAYS && Math.abs(miss) < 384;
    const velocity = (motion.path === STAYS ? 0 : from.velocity[axis]) + pull(flight, motion.path, axis);
    motion.velocity[axis] = within(velocity + divide(miss, near ? 4 * ticks : ticks), 2 ** 30);
    motion.fraction[axis] = near ? divide(-miss, 4) : 0;

    const sine = turn[3] < 0 ? -turn[axis] : turn[axis];
    const spin = divide(sine * SPIN_ONE, (one * one + Math.abs(turn[3])) * ticks);
    const slip = spin - from.spin[axis];
    motion.spin[axis] = motion.turns && Math.abs(slip) * ticks * one < SPIN_ONE ? spin - divide(slip, 2) : spin;
  }
}
