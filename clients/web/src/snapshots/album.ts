import type { Vector } from "../commands.js";
import { unpack } from "../packing.js";
import { type Medium, MEDIUM_TYPES } from "../world.js";
import { HEAD, type Likeness, readLikeness } from "./likeness.js";

const MOST_WORDS = 2 ** 26;
const MOST_MEDIA = 2 ** 16;
const LARGEST_RECORD = 2 ** 28;
const LENGTH_SIZE = 4;
/** In ms: the longest that the way from one likeness to the next is made to take. */
const LONGEST_GLIDE = 250;

interface Page {
  /** Newest first. */
  past: Likeness[];
  tick: number;
  newest: Medium;
  /** What the last call gave, and what was being shown when the newest came. */
  shown: Medium;
  from: Medium;
  /** In ms. */
  cameAt: number;
  glide: number;
}

const wordsIn = (likeness?: Likeness): number => (likeness ? 4 * likeness.gaps.length + likeness.faces.length + likeness.cells.length : 0);

function scaled(words: Int32Array, bits: number): Float32Array {
  const [numbers, step] = [new Float32Array(words), 2 ** -bits];
  for (let i = 0; i < numbers.length; i++) numbers[i] = (numbers[i] as number) * step;
  return numbers;
}

function mediumOf(id: number, name: string | undefined, likeness: Likeness): Medium {
  const word = (place: number) => likeness.head[place] as number;
  const vector = (place: number, step: number): Vector => [word(place) * step, word(place + 1) * step, word(place + 2) * step];
  const points = scaled(likeness.points, word(HEAD.pointBits));
  for (let i = 0; i < likeness.gaps.length; i++) if (likeness.gaps[i] !== 0) points[3 * i] = NaN;
  const { buffer, byteOffset, length } = likeness.faces;
  return {
    id,
    name,
    type: MEDIUM_TYPES[word(HEAD.type) - 1] ?? "unknown",
    low: vector(HEAD.low, 2 ** -11),
    high: vector(HEAD.high, 2 ** -11),
    revision: word(HEAD.revision) >>> 0,
    points,
    pointsGone: (word(HEAD.gone) >>> 0) + word(HEAD.gone + 1) * 2 ** 32,
    radius: word(HEAD.radius) * 2 ** -20,
    faces: new Uint32Array(buffer, byteOffset, length),
    corners: word(HEAD.corners),
    cells: vector(HEAD.cells, 1),
    spacing: word(HEAD.spacing) * 2 ** -20,
    values: scaled(likeness.cells, word(HEAD.cellBits)),
  };
}

/** What `from` lacks is as in `to`. */
function blend(from: Float32Array, to: Float32Array, share: number): Float32Array {
  const between = to.slice();
  for (let i = Math.min(from.length, to.length) - 1; i >= 0; i--) {
    const [start, end] = [from[i] as number, to[i] as number];
    if (!Number.isNaN(start)) between[i] = start + (end - start) * share;
  }
  return between;
}

function shownAt({ from, newest, cameAt, glide }: Page, now: number): Medium {
  if (glide === 0 || now >= cameAt + glide) return newest;
  const share = Math.max(now - cameAt, 0) / glide;
  const stayed = from.points.subarray(3 * (newest.pointsGone - from.pointsGone));
  return { ...newest, points: blend(stayed, newest.points, share), values: blend(from.values, newest.values, share) };
}

/** The media that the server has shown. Each glides to its newest likeness, in the time that lies between the last two. */
export class Album {
  #pages = new Map<number, Page>();
  #words = 0;
  /** The stream's bytes that are not yet a whole record. */
  #unread = new Uint8Array();
  #unreadSize = 0;

  constructor(private readonly tickRate: number) {}

  /** Takes the payload of a `media` message. It throws if that makes no sense. */
  take(payload: Uint8Array, now: number): void {
    const size = this.#unreadSize + payload.length;
    if (size > this.#unread.length) {
      const larger = new Uint8Array(2 * size);
      larger.set(this.#unread);
      this.#unread = larger;
    }
    this.#unread.set(payload, this.#unreadSize);
    const lengths = new DataView(this.#unread.buffer);
    let at = 0;
    while (size - at >= LENGTH_SIZE) {
      const length = lengths.getUint32(at);
      if (length > LARGEST_RECORD) throw new Error(`a record of media has ${length} bytes`);
      if (size - at - LENGTH_SIZE < length) break;
      this.#apply(unpack(this.#unread.subarray(at + LENGTH_SIZE, (at += LENGTH_SIZE + length))), now);
    }
    if (at > 0) this.#unread.copyWithin(0, at, size);
    this.#unreadSize = size - at;
  }

  at(now: number): Medium[] {
    return Array.from(this.#pages.values(), (page) => (page.shown = shownAt(page, now)));
  }

  #apply(record: unknown, now: number): void {
    const [id, tick, name, coded] = record as [number, number?, (string | null)?, Uint8Array?];
    const page = this.#pages.get(id);
    this.#words -= wordsIn(page?.past[0]);
    if (tick === undefined) {
      this.#pages.delete(id);
      return;
    }
    if (!(coded instanceof Uint8Array) || (!page && this.#pages.size >= MOST_MEDIA)) throw new Error("a record of media is malformed, or one too many");
    const likeness = readLikeness(coded, page?.past ?? [], MOST_WORDS - this.#words);
    const newest = mediumOf(id, name ?? undefined, likeness);
    const glide = page?.newest.type === newest.type ? Math.min(((tick - page.tick) * 1000) / this.tickRate, LONGEST_GLIDE) : 0;
    this.#words += wordsIn(likeness);
    this.#pages.set(id, { past: [likeness, ...(page?.past.slice(0, 1) ?? [])], tick, newest, shown: newest, from: page?.shown ?? newest, cameAt: now, glide });
    if (!page) this.#pages = new Map([...this.#pages].sort(([a], [b]) => a - b));
  }
}
