// Decodes one record of media, as docs/snapshot-media.md specifies it.

/** The places of the head's words. */
export const HEAD = { type: 0, revision: 1, gone: 2, points: 4, pointBits: 5, radius: 6, faces: 7, corners: 8, cells: 9, cellBits: 12, spacing: 13, low: 14, high: 17 };
const HEAD_WORDS = 20;
const BLOCK_WORDS = 16;

export interface Likeness {
  head: Int32Array;
  gaps: Int32Array;
  points: Int32Array;
  faces: Int32Array;
  cells: Int32Array;
}

const NONE = new Int32Array();

class BitReader {
  #at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** Below 0 once it has read past the end. */
  get left(): number {
    return 8 * this.bytes.length - this.#at;
  }

  /** The next 25 bits at least, from the lowest. */
  #peek(): number {
    const { bytes } = this;
    const i = this.#at >>> 3;
    return ((bytes[i] ?? 0) | ((bytes[i + 1] ?? 0) << 8) | ((bytes[i + 2] ?? 0) << 16) | ((bytes[i + 3] ?? 0) << 24)) >>> (this.#at & 7);
  }

  bits(width: number): number {
    if (width > 24) return this.bits(16) | (this.bits(width - 16) << 16);
    const value = this.#peek() & ((1 << width) - 1);
    this.#at += width;
    return value;
  }

  word(plain: number): number {
    let length = plain;
    for (let ones = 24; ones === 24; length += ones) {
      const zeros = ~this.#peek() | (1 << 24);
      ones = 31 - Math.clz32(zeros & -zeros);
      this.#at += Math.min(ones + 1, 24);
    }
    if (length > 32) throw new Error("a record of media has a code that means nothing");
    const folded = length > plain ? (1 << (length - 1)) | this.bits(length - 1) : this.bits(plain);
    return (folded >>> 1) ^ -(folded & 1);
  }

  run(count: number): Int32Array {
    if (Math.floor(count / BLOCK_WORDS) > this.left) throw new Error("a record of media has more words than it can hold");
    const words = new Int32Array(count);
    for (let first = 0, code = 0; first < count; first += BLOCK_WORDS) {
      if (this.bits(1)) code = this.bits(5);
      for (let i = first; code > 0 && i < first + BLOCK_WORDS && i < count; i++) words[i] = this.word(code - 1);
    }
    if (this.left < 0) throw new Error("a record of media is cut short");
    return words;
  }
}

function addNeighbours(words: Int32Array, neighbours: number, across: number, along: number): void {
  if (neighbours > 2) throw new Error("a record of media has a plan that means nothing");
  for (let i = across; neighbours > 0 && i < words.length; i++) {
    const slope = neighbours > 1 && i >= across + along ? (words[i - along] as number) - (words[i - along - across] as number) : 0;
    words[i] = (words[i] as number) + (words[i - across] as number) + slope;
  }
}

function addPast(words: Int32Array, base: Int32Array, older: Int32Array, lead: number, across: number): void {
  for (let i = 0; i < words.length; i++) {
    let guess = i < base.length ? (base[i] as number) : i >= across ? (words[i - across] as number) : 0;
    if (i < base.length && i < older.length) guess += (Math.imul(guess - (older[i] as number), lead) + 8) >> 4;
    words[i] = (words[i] as number) + guess;
  }
}

function readPart(reader: BitReader, count: number, [base = NONE, older = NONE]: Int32Array[], across = 1, along = across): Int32Array {
  if (count === 0) return NONE;
  if (reader.bits(1)) {
    if (count > base.length) throw new Error("a record of media has more words than its base");
    return count === base.length ? base : base.subarray(0, count);
  }
  const [usesBase, lead, neighbours] = [reader.bits(1), reader.bits(8), reader.bits(2)];
  const words = reader.run(count);
  addNeighbours(words, neighbours, across, along);
  if (usesBase) addPast(words, base, older, lead, across);
  return words;
}

/** `past` holds the medium's last two likenesses, or as many as there have been, newest first. It throws for a bad record. */
export function readLikeness(coded: Uint8Array, past: Likeness[], mostWords: number): Likeness {
  const reader = new BitReader(coded);
  const head = readPart(reader, HEAD_WORDS, past.map((earlier) => earlier.head));
  const word = (place: number) => (head[place] as number) >>> 0;
  const [count, corners] = [word(HEAD.points), word(HEAD.corners)];
  const [indexCount, cellCount] = [word(HEAD.faces) * corners, word(HEAD.cells) * word(HEAD.cells + 1) * word(HEAD.cells + 2)];
  if (4 * count + indexCount + cellCount > mostWords) throw new Error("the media hold more than this client takes");
  if (corners > 3 || (word(HEAD.faces) > 0 && corners < 2)) throw new Error("a medium's faces make no sense");

  const gone = (earlier: Likeness) => (word(HEAD.gone) - (earlier.head[HEAD.gone] as number)) >>> 0;
  const gaps = readPart(reader, count, past.map((earlier) => earlier.gaps.subarray(gone(earlier))));
  const points = readPart(reader, 3 * count, past.map((earlier) => earlier.points.subarray(3 * gone(earlier))), 3);
  const faces = readPart(reader, indexCount, past.map((earlier) => earlier.faces), 2 * corners);
  const cells = readPart(reader, cellCount, past.map((earlier) => earlier.cells), 1, word(HEAD.cells));
  if (faces.some((index) => index >>> 0 >= count)) throw new Error("a face names a point that there is not");
  return { head, gaps, points, faces, cells };
}
