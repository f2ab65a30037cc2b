// MessagePack, as the server and the engine take and give it.
import { Decoder, Encoder } from "@msgpack/msgpack";

import type { Refusal } from "./client.js";

/** The deepest nesting that a server takes. */
const MOST_DEPTH = 32;
const LONE_SURROGATE = /\p{Surrogate}/gu;

const encoder = new Encoder({ ignoreUndefined: true });
const decoder = new Decoder();
const exactDecoder = new Decoder({ useBigInt64: true });
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Half an emoji, as `slice` can leave, is not UTF-8, and a server would hang up on it. */
function mendTexts(value: unknown, depth: number): unknown {
  if (typeof value === "string") return value.replace(LONE_SURROGATE, "\ufffd");
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  if (depth === MOST_DEPTH) throw new RangeError(`it is nested more than ${MOST_DEPTH} deep`);
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  if (Array.isArray(value)) return value.map((item) => mendTexts(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [mendTexts(key, 0), mendTexts(item, depth + 1)]));
}

/** Throws for what MessagePack cannot hold, such as a function. */
export function pack(value: unknown): Uint8Array {
  return encoder.encode(mendTexts(value, 0));
}

export function packOrRefuse(value: unknown): Uint8Array | Refusal {
  try {
    return pack(value);
  } catch (error) {
    return { status: "invalid", message: `it cannot be sent: ${messageOf(error)}` };
  }
}

export function textOf(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

function hasByteOrderMark(bytes: Uint8Array): boolean {
  for (let at = bytes.indexOf(0xef); at >= 0; at = bytes.indexOf(0xef, at + 1))
    if (bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) return true;
  return false;
}

/** Text and binary both come as parts of `source`. Tactus writes shortest forms, so the head before each tells which. */
function readTexts(value: unknown, source: Uint8Array): unknown {
  if (value instanceof Uint8Array) {
    const start = value.byteOffset - source.byteOffset;
    const [headSize, binaryHead] = value.length < 2 ** 8 ? [2, 0xc4] : value.length < 2 ** 16 ? [3, 0xc5] : [5, 0xc6];
    return source[start - headSize] === binaryHead && source[start - 1] === value.length % 256 ? value : textOf(value);
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => readTexts(item, source));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, readTexts(item, source)]));
}

/** The library drops U+FEFF from the start of a long text, and a view with that text would never match its checksum. */
function decodeKeepingMarks(bytes: Uint8Array, useBigInt64: boolean): unknown {
  if (!hasByteOrderMark(bytes)) return (useBigInt64 ? exactDecoder : decoder).decode(bytes);
  return readTexts(new Decoder({ useBigInt64, rawStrings: true }).decode(bytes), bytes);
}

/** Binary values in the result share the bytes. */
export function unpack(bytes: Uint8Array): unknown {
  return decodeKeepingMarks(bytes, false);
}

/** Integers past 32 bits come as bigints, so that a checksum keeps all its digits. */
export function unpackExactly(bytes: Uint8Array): unknown {
  return decodeKeepingMarks(bytes, true);
}

export function unpackEach(bytes: Uint8Array): unknown[] {
  return [...decoder.decodeMulti(bytes)];
}

export function checksumText(checksum: number | bigint): string {
  return checksum.toString(16).padStart(16, "0");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
