// The parts of the view checksum of docs/snapshots.md.
import type { Value } from "../commands.js";
import { issuerOf } from "../ids.js";
import type { Tie } from "./messages.js";
import type { Motion } from "./motion.js";

const utf8 = new TextEncoder();

/** Each word counts modulo 2^32. */
function hash(words: number[]): number {
  let sum = 0x811c9dc5;
  for (const word of words) {
    sum = Math.imul(sum ^ word, 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}

function textWords(text: string): number[] {
  const bytes = utf8.encode(text);
  return [bytes.length, ...bytes];
}

function numberWords(value: number): number[] {
  return [(value - Math.floor(value)) * 2 ** 32, Math.floor(value)];
}

function valueWords(value: Value): number[] {
  if (typeof value === "boolean") return [1, Number(value)];
  if (typeof value === "string") return [3, ...textWords(value)];
  return [2, ...numberWords(value)];
}

export function hashBody(id: number, { position, rotation, asleep }: Motion): number {
  return hash([id, issuerOf(id), ...position, ...rotation, asleep]);
}

export function hashDatum(owner: number, key: string, value: Value): number {
  return hash([owner, issuerOf(owner), ...textWords(key), ...valueWords(value)]);
}

export function hashJoint({ id, name = "", body_a: a = 0, body_b: b, anchor_a: anchorA, anchor_b: anchorB }: Tie): number {
  const ends = [a, issuerOf(a), ...anchorA.flatMap(numberWords), b, issuerOf(b), ...anchorB.flatMap(numberWords)];
  return hash([id, issuerOf(id), ...textWords(name), ...ends]);
}
