// What Colyseus's schema encoding takes for the poses that tactus_bench_snapshots wrote with --poses.
// Usage: node colyseus.mjs POSES
// Only poses are counted: no shapes, names, checksums or message headers. Each patch is decoded and checked.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { Decoder, Encoder, schema, t } from "@colyseus/schema";

const TICK_RATE = 60;
const STEPS = 512;
const FIELDS = /** @type {const} */ (["x", "y", "z", "qx", "qy", "qz", "qw"]);

/**
 * @param {number[][][]} ticks for each, the bodies that changed, as an id, seven words and `asleep`
 * @param {"float32" | "int16" | "number"} type
 * @param {number} scale from a word to the number that is stored
 */
function kilobitsASecond(ticks, type, scale) {
  const field = t[type];
  const Body = schema({ x: field(), y: field(), z: field(), qx: field(), qy: field(), qz: field(), qw: field() });
  const State = schema({ bodies: t.map(Body) });
  const sent = new State();
  const received = new State();
  const encoder = new Encoder(sent);
  const decoder = new Decoder(received);
  let bytes = 0;
  for (const poses of ticks) {
    for (const [id, ...words] of poses) {
      const body = sent.bodies.get(String(id)) ?? new Body();
      FIELDS.forEach((name, i) => (body[name] = Number(words[i]) * scale));
      if (!sent.bodies.has(String(id))) sent.bodies.set(String(id), body);
    }
    const patch = encoder.encode();
    bytes += patch.length;
    decoder.decode(patch);
    encoder.discardChanges();
    for (const [id, ...words] of poses)
      FIELDS.forEach((name, i) => assert.equal(received.bodies.get(String(id))?.[name], Number(words[i]) * scale));
  }
  return (bytes * 8) / 1000 / (ticks.length / TICK_RATE);
}

Encoder.BUFFER_SIZE = 1 << 20;
const ticks = readFileSync(process.argv[2] ?? 0, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
console.log("Colyseus, for the same rounded poses from the join");
for (const [name, type, scale] of /** @type {const} */ ([
  ["float32 metres", "float32", 1 / STEPS],
  ["int16 steps", "int16", 1],
  ["number steps", "number", 1],
]))
  console.log(`  ${name.padEnd(18)} ${kilobitsASecond(ticks, type, scale).toFixed(1).padStart(7)} kbit/s`);
