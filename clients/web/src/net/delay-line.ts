import type { Impairment } from "../client.js";

/** What TCP waits, beyond a round trip, before it sends again when no later packet reveals the loss. */
const RETRANSMISSION_MARGIN = 40;

/** One direction of an impaired stream: nothing is lost or reordered, but all can be late. */
export class DelayLine {
  readonly #waiting: { due: number; deliver: () => void }[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly impairment: Impairment) {}

  pass(deliver: () => void): void {
    const { roundTrip, loss } = this.impairment;
    let delay = roundTrip / 2;
    while (Math.random() < loss) delay += roundTrip + RETRANSMISSION_MARGIN;
    if (delay === 0 && this.#waiting.length === 0) {
      deliver();
      return;
    }
    this.#waiting.push({ due: performance.now() + delay, deliver });
    this.#timer ??= setTimeout(() => this.#release(performance.now()), delay);
  }

  /** Delivers all that waits, at once. */
  flush(): void {
    this.#release(Infinity);
  }

  #release(now: number): void {
    clearTimeout(this.#timer);
    while (this.#waiting[0] && this.#waiting[0].due <= now) this.#waiting.shift()?.deliver();
    const next = this.#waiting[0];
    this.#timer = next && setTimeout(() => this.#release(performance.now()), next.due - now);
  }
}
