// The adaptive binary range decoder of docs/snapshot-coding.md.

const SHIFTS = [1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5];
const CERTAIN = 4096;
const UNTAUGHT = (CERTAIN / 2) * SHIFTS.length;

/** The odds that a number takes: one for each bit length, of which the last serves all longer ones. */
export const ODDS_PER_NUMBER = 12;

/** Each holds the chance of a 0 in 4,096ths, times 16, plus how many bits it has seen. */
export type Odds = Uint16Array;

export function freshOdds(count: number): Odds {
  return new Uint16Array(count).fill(UNTAUGHT);
}

export class RangeReader {
  #range = 2 ** 32 - 1;
  #value = 0;
  #at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly odds: Odds,
  ) {
    for (let i = 0; i < 4; i++) this.#pull();
  }

  bit(context: number): number {
    const odds = this.odds[context] ?? UNTAUGHT;
    const chance = odds >> 4;
    const seen = odds & 15;
    const shift = SHIFTS[seen] ?? 0;
    const bit = this.#split((this.#range >>> 12) * chance);
    const learnt = bit ? chance - (chance >> shift) : chance + ((CERTAIN - chance) >> shift);
    this.odds[context] = (learnt << 4) | Math.min(seen + 1, 15);
    return bit;
  }

  whole(context: number): number {
    let length = 0;
    while (length < 53 && this.bit(context + Math.min(length, ODDS_PER_NUMBER - 1))) length++;
    let value = Math.min(length, 1);
    for (; length > 1; length--) value = value * 2 + this.#split(this.#range >>> 1);
    return value;
  }

  integer(context: number): number {
    const magnitude = this.whole(context);
    return magnitude && this.#split(this.#range >>> 1) ? -magnitude : magnitude;
  }

  #pull(): void {
    this.#value = ((this.#value << 8) | (this.bytes[this.#at++] ?? 0)) >>> 0;
  }

  #split(bound: number): number {
    const bit = this.#value >= bound ? 1 : 0;
    this.#value -= bit * bound;
    for (this.#range = bit ? this.#range - bound : bound; this.#range < 2 ** 24; this.#range *= 256) this.#pull();
    return bit;
  }
}
