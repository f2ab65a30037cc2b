// zstd and BLAKE2b for the module: the other side of protocol/replay/host/seams.c.
import { blake2b } from "@noble/hashes/blake2";
import { Decompress } from "fzstd";

const DAMAGED = -1;
const TOO_LARGE = -2;
const CHAIN_SIZE = 32;
const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
const RLE_BLOCK = 1;
/** As in the native reader, no file can make the decompressor reserve more than 2^23 bytes. */
const LARGEST_WINDOW_LOG = 23;

/** By RFC 8878, section 3.1.1.1. A frame of one segment has a window of its whole size. */
function windowSize(frame: Uint8Array): number {
  const [descriptor = 0, window = 0] = frame.subarray(4);
  if ((descriptor & 0x20) === 0) return 2 ** (7 + (window >> 3)) * (8 + (window & 7));
  const start = 5 + ([0, 1, 2, 4][descriptor & 3] ?? 0);
  return frame.subarray(start, start + 2 ** (descriptor >> 6)).reduceRight((size, byte) => size * 256 + byte, 0);
}

function headSize(descriptor: number): number {
  const isOneSegment = (descriptor & 0x20) !== 0;
  const contentSize = descriptor >> 6 === 0 ? Number(isOneSegment) : 2 ** (descriptor >> 6);
  return 5 + Number(!isOneSegment) + ([0, 1, 2, 4][descriptor & 3] ?? 0) + contentSize;
}

/** Its head must be whole, or the window could hide in what follows. */
function startsFrame(bytes: Uint8Array): boolean {
  const isHeadWhole = bytes.length >= headSize(bytes[4] ?? 0);
  return isHeadWhole && MAGIC.every((byte, at) => bytes[at] === byte) && windowSize(bytes) <= 2 ** LARGEST_WINDOW_LOG;
}

/** Follows a frame's blocks. fzstd would go on into a second frame, whose window nothing has checked. */
class FrameBounds {
  /** Bytes before the next block's head, and what has come of that. */
  #left: number;
  #head: number[] = [];
  #isLast = false;
  readonly #checksumSize: number;

  constructor(frame: Uint8Array) {
    const descriptor = frame[4] ?? 0;
    this.#left = headSize(descriptor);
    this.#checksumSize = descriptor & 4;
  }

  /** Whether these next bytes are all of the frame. */
  holds(bytes: Uint8Array): boolean {
    let at = this.#left;
    while (at < bytes.length && !this.#isLast) {
      if (this.#head.push(bytes[at++] ?? 0) < 3) continue;
      const head = this.#head.splice(0).reduceRight((value, byte) => value * 256 + byte);
      this.#isLast = (head & 1) === 1;
      at += (((head >> 1) & 3) === RLE_BLOCK ? 1 : head >> 3) + (this.#isLast ? this.#checksumSize : 0);
    }
    this.#left = at - bytes.length;
    return this.#left >= 0;
  }
}

class Stream {
  chunks: Uint8Array[] = [];
  #size = 0;
  #limit = 0;
  #bounds: FrameBounds | undefined;
  readonly #decompressor = new Decompress((chunk) => {
    this.#size += chunk.length;
    if (this.#size > this.#limit) throw new RangeError("too large");
    this.chunks.push(chunk);
  });

  push(bytes: Uint8Array, limit: number): number {
    if (!this.#bounds && !startsFrame(bytes)) return DAMAGED;
    this.#bounds ??= new FrameBounds(bytes);
    if (!this.#bounds.holds(bytes)) return DAMAGED;
    this.chunks = [];
    this.#size = 0;
    this.#limit = limit;
    try {
      this.#decompressor.push(bytes);
      return this.#size;
    } catch {
      return this.#size > limit ? TOO_LARGE : DAMAGED;
    }
  }
}

/** `memory` gives the module's as it is now, since growing replaces it. Objects go by an address in it. */
export function seamImports(memory: () => Uint8Array): WebAssembly.ModuleImports {
  const chains = new Map<number, ReturnType<typeof blake2b.create>>();
  const streams = new Map<number, Stream>();
  const bytesAt = (at: number, size: number): Uint8Array => memory().subarray(at >>> 0, (at >>> 0) + size);
  return {
    forget(object: number): void {
      chains.delete(object);
      streams.delete(object);
    },
    hash(chain: number, at: number, size: number): void {
      chains.set(chain, (chains.get(chain) ?? blake2b.create({ dkLen: CHAIN_SIZE })).update(bytesAt(at, size)));
    },
    takeHash(chain: number, out: number): void {
      bytesAt(out, CHAIN_SIZE).set(chains.get(chain)?.digest() ?? []);
      chains.delete(chain);
    },
    decompress(object: number, at: number, size: number, limit: number): number {
      const stream = streams.get(object) ?? new Stream();
      streams.set(object, stream);
      return stream.push(bytesAt(at, size).slice(), limit);
    },
    takeDecompressed(object: number, out: number): void {
      let at = out;
      for (const chunk of streams.get(object)?.chunks ?? []) {
        bytesAt(at, chunk.length).set(chunk);
        at += chunk.length;
      }
    },
  };
}
