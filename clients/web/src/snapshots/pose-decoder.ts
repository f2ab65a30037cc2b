// The `coded` field of a snapshot. docs/snapshot-coding.md specifies it, with names where this has numbers.
import type { Vector } from "../commands.js";
import { COASTS, divide, type Flight, learn, type Motion, STAYS, stillMotion, travel, turned } from "./motion.js";
import { freshOdds, type Odds, ODDS_PER_NUMBER, RangeReader } from "./range-reader.js";

const MISS_CLASSES = 7;
const RUN_CLASSES = 5;
const UNKNOWN_MISSES: Motion["misses"] = [6, 6, 6, 6];

let oddsCount = 0;
const reserve = (count: number): number => (oddsCount += count) - count;

/** Where the odds of each kind of bit and number start. */
const NEW_GRAVITY = reserve(1);
const ANCHORED = reserve(1);
const AGAIN = reserve(3);
const ASLEEP = reserve(3);
const MOVES = reserve(6);
const FALLING = reserve(6);
const TURNS = reserve(4);
const GRAVITY = reserve(ODDS_PER_NUMBER);
const COUNT = reserve(ODDS_PER_NUMBER);
const GAP = reserve(ODDS_PER_NUMBER);
const MISSING = reserve(ODDS_PER_NUMBER);
const POSITION = reserve(3 * MISS_CLASSES * RUN_CLASSES * ODDS_PER_NUMBER);
const ROTATION = reserve(3 * MISS_CLASSES * RUN_CLASSES * ODDS_PER_NUMBER);

const sizeClass = (miss: number, most: number): number => Math.min(32 - Math.clz32(Math.min(miss, 255)), most);
const activity = (motion: Motion): number => (motion.asleep ? 0 : motion.path === STAYS && !motion.turns ? 1 : 2);
const wordOdds = (place: number, lastMiss: number, run: number): number =>
  ((place * MISS_CLASSES + lastMiss) * RUN_CLASSES + sizeClass(run, RUN_CLASSES - 1)) * ODDS_PER_NUMBER;

/** Returns the sum of the misses. */
function readPosition(reader: RangeReader, flight: Flight, motion: Motion): number {
  let run = 0;
  for (const axis of [1, 0, 2] as const) {
    const miss = reader.integer(POSITION + wordOdds(axis, flight.from.misses[axis], run));
    motion.position[axis] = flight.from.position[axis] + divide(travel(flight, motion.path, axis), 256) + miss;
    motion.misses[axis] = sizeClass(Math.abs(miss), 5);
    run += Math.abs(miss);
  }
  return run;
}

function readRotation(reader: RangeReader, flight: Flight, motion: Motion, positionRun: number): void {
  const guess = motion.turns ? turned(flight) : flight.from.rotation;
  let largest: 0 | 1 | 2 | 3 = 0;
  for (const part of [1, 2, 3] as const) if (Math.abs(guess[part]) > Math.abs(guess[largest])) largest = part;
  let run = 0;
  let place = 0;
  let rest = flight.one ** 2;
  for (const part of [0, 1, 2, 3] as const) {
    if (part === largest) continue;
    const miss = reader.integer(ROTATION + wordOdds(place++, flight.from.misses[3], run + Math.floor(positionRun / 2)));
    motion.rotation[part] = guess[part] + miss;
    run += Math.abs(miss);
    rest -= motion.rotation[part] ** 2;
  }
  motion.misses[3] = sizeClass(run, 5);
  const missing = run || motion.turns ? Math.round(Math.sqrt(Math.max(rest, 0))) : Math.abs(guess[largest]);
  motion.rotation[largest] = (guess[largest] < 0 ? -missing : missing) + reader.integer(MISSING);
}

/** What one snapshot leaves for those that build on it. Its motions are by rising id. */
interface State {
  tick: number;
  base: number;
  gravity: Vector;
  odds: Odds;
  motions: [id: number, motion: Motion][];
}

export class PoseDecoder {
  #states: State[] = [];
  readonly #anchors = new Map<number, Motion>();
  readonly #one: number;
  readonly #history: number;

  constructor(rotationBits: number, tickRate: number) {
    this.#one = 2 ** rotationBits;
    this.#history = 4 * tickRate;
  }

  /** Takes each snapshot that is applied, with `base` 0 for a whole one. `most` bounds the bodies in it. */
  decode(tick: number, base: number, bytes: Uint8Array | undefined, most: number): State["motions"] {
    this.#settle(base || tick - this.#history);
    const before = base ? this.#states[0] : undefined;
    if (base && before?.tick !== base) throw new RangeError(`it builds on tick ${base}, which was not applied`);
    const odds = before?.odds.slice() ?? freshOdds(oddsCount);
    const state: State = { tick, base, gravity: before?.gravity ?? [0, 0, 0], odds, motions: [] };
    if (bytes) this.#readBodies(new RangeReader(bytes, odds), state, before, most);
    if (!base) state.odds = freshOdds(oddsCount);
    this.#states.push(state);
    return state.motions;
  }

  /** Drops the anchors of bodies that have gone, once there are enough to matter. */
  tidy(living: ReadonlyMap<number, unknown>): void {
    if (this.#anchors.size < 2 * living.size + 64) return;
    for (const id of this.#anchors.keys()) if (!living.has(id)) this.#anchors.delete(id);
  }

  #settle(settled: number): void {
    for (const state of this.#states)
      if (state.tick <= settled) for (const [id, motion] of state.motions) this.#anchors.set(id, motion);
    this.#states = this.#states.filter((state) => state.tick >= settled);
  }

  #readBodies(reader: RangeReader, state: State, before: State | undefined, most: number): void {
    if (reader.bit(NEW_GRAVITY)) state.gravity = [reader.integer(GRAVITY), reader.integer(GRAVITY), reader.integer(GRAVITY)];
    let last = stillMotion(state.tick, this.#one);
    const read = (id: number, known: Motion | undefined): void => {
      last = this.#readBody(reader, state, known, last);
      state.motions.push([id, last]);
    };
    for (const [id, motion] of before?.motions ?? []) if (reader.bit(AGAIN + activity(motion))) read(id, motion);
    const count = reader.whole(COUNT);
    if (count > most) throw new RangeError(`it has the poses of ${count} bodies, and there are ${most}`);
    for (let i = 0, id = 0; i < count; i++) {
      id += reader.whole(GAP) + 1;
      read(id, reader.bit(ANCHORED) ? this.#anchors.get(id) : undefined);
    }
    if (count > 0) state.motions.sort(([a], [b]) => a - b);
  }

  #readBody(reader: RangeReader, { tick, base, gravity }: State, known: Motion | undefined, last: Motion): Motion {
    const motion = stillMotion(tick, this.#one);
    motion.asleep = reader.bit(ASLEEP + activity(known ?? last));
    const from = known ?? { ...last, misses: UNKNOWN_MISSES };
    const flight = { from, gravity, one: this.#one, ticks: Math.min(tick - (from.asleep ? base : from.tick), 255) };
    const lately = from.path * 2 + Number(from.misses[1] > 1);
    if (known && reader.bit(MOVES + lately)) motion.path = COASTS + reader.bit(FALLING + lately);
    const positionRun = readPosition(reader, flight, motion);
    if (known) motion.turns = reader.bit(TURNS + from.turns * 2 + Number(motion.path !== STAYS));
    readRotation(reader, flight, motion, positionRun);
    if (!known) motion.misses.fill(5);
    else if (!motion.asleep) learn(flight, motion);
    return motion;
  }
}
