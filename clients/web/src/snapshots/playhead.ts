/** In ms: what the picture allows beyond the longest recent wait, and the most that it ever adds for jitter. */
const MARGIN = 4;
const MOST_JITTER = 250;
const ARRIVALS_KEPT = 64;
/** The most by which time on screen runs fast or slow. Further off than `JUMP` ms, it jumps. */
const STRETCH = 0.1;
const JUMP = 500;

/** Chooses the moment to draw, so that the snapshot after it has nearly always come. */
export class Playhead {
  /** In ticks, with a fraction. It never goes back. */
  shown = 0;
  /** For each recent snapshot, the least lag of picture behind clock that would not have had to wait for it. */
  readonly #needs: number[] = [];
  #newest = 0;
  #lag: number | undefined;
  #drawnAt = 0;

  constructor(private readonly tickRate: number) {}

  noteArrival(tick: number, now: number): void {
    this.#needs.push(now - ((this.#needs.length > 0 ? this.#newest : tick) * 1000) / this.tickRate);
    if (this.#needs.length > ARRIVALS_KEPT) this.#needs.shift();
    this.#newest = tick;
  }

  moveTo(now: number): number {
    if (this.#needs.length === 0) return 0;
    const lately = Math.min(...this.#needs.slice(-8));
    const wanted = Math.min(Math.max(...this.#needs), lately + MOST_JITTER) + MARGIN;
    const change = wanted - (this.#lag ?? Infinity);
    const most = Math.max(now - this.#drawnAt, 0) * STRETCH;
    this.#lag = Math.abs(change) > JUMP ? wanted : wanted - change + Math.min(Math.max(change, -most), most);
    this.#drawnAt = now;
    this.shown = Math.max(this.shown, Math.min(((now - this.#lag) * this.tickRate) / 1000, this.#newest));
    return this.shown;
  }
}
