import { blendPose } from "../poses.js";

interface Sample {
  tick: number;
  pose: readonly number[];
  /** The body did not travel here from the sample before. */
  jumped: boolean;
}

/** A body's recent poses, to draw between. */
export class Trail {
  readonly #samples: Sample[] = [];

  get newest(): readonly number[] | undefined {
    return this.#samples.at(-1)?.pose;
  }

  /** Its last pose is known to have held until `heldUntil`. Nothing before `oldest` will be drawn again. */
  add(tick: number, pose: readonly number[], heldUntil: number, oldest: number): void {
    const last = this.#samples.at(-1);
    if (last && last.tick < heldUntil) this.#samples.push({ tick: heldUntil, pose: last.pose, jumped: false });
    this.#samples.push({ tick, pose, jumped: false });
    while ((this.#samples[1]?.tick ?? Infinity) <= oldest) this.#samples.shift();
  }

  noteJump(tick: number): void {
    const landing = this.#samples.find((sample) => sample.tick >= tick);
    if (landing) landing.jumped = true;
  }

  write(tick: number, out: Float32Array, at: number): void {
    let next = this.#samples.length - 1;
    while (next > 0 && (this.#samples[next - 1]?.tick ?? 0) > tick) next--;
    const to = this.#samples[next];
    const from = this.#samples[next - 1] ?? to;
    if (!from || !to) return;
    const share = tick >= to.tick || from === to ? 1 : to.jumped ? 0 : (tick - from.tick) / (to.tick - from.tick);
    blendPose(out, at, from.pose, 0, to.pose, 0, share);
  }
}
