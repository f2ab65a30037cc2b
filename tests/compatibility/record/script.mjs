// What the clients of the recorded match do.
import { readFileSync } from "node:fs";

import { encode } from "@msgpack/msgpack";

import { fixture, frozenNames, readLines } from "../frozen.mjs";
import { KEYS } from "../match.mjs";

export const LAST_TICK = 40;
const ONE = 2 ** 32;

const numberOf = (sort, name) => Number(Object.entries(frozenNames(sort)).find(([, each]) => each === name)[0]);

/** The library writes no numbers as keys. Each Map and list has fewer than 16 items. */
function pack(value) {
  if (value instanceof Map) return Buffer.concat([Buffer.of(0x80 + value.size), ...[...value].flat().map(pack)]);
  return Array.isArray(value) ? Buffer.concat([Buffer.of(0x90 + value.length), ...value.map(pack)]) : encode(value);
}

function compact({ type, ...fields }) {
  const pairs = Object.entries({ type: numberOf("message", type), ...fields });
  return pack(new Map(pairs.map(([key, value]) => [numberOf("key", key), value])));
}

const pebble = { op: "spawn", name: "pebble", position: [40, 1, 0], mass: 1, shapes: [{ type: "sphere", radius: 0.25 }] };
const faraway = { position: [60, 2, 0] };

/** One of each op that takes an id, which a scene cannot state. They go again at once. */
const MADE = [
  { op: "spawn_character", name: "a", ...faraway },
  { op: "spawn_ragdoll", name: "b", ...faraway, bones: [{ name: "root", from: [0, 0, 0], to: [0, 1, 0], radius: 0.1 }] },
  { op: "add_joint", type: "ball", body_b: "a" },
  { op: "spawn_particles", name: "c", capacity: 1 },
  { op: "spawn_waves", name: "d", size: [1, 1] },
  { op: "spawn_smoke", name: "e" },
  { op: "spawn_liquid", name: "f" },
  { op: "spawn_rope", name: "g", length: 1 },
  { op: "spawn_cloth", name: "h", size: [1, 1] },
  { op: "spawn_soft_body", name: "i", half_extents: [0.2, 0.2, 0.2] },
  { op: "despawn", body: "a" },
  { op: "despawn_ragdoll", body: "b" },
  ...[..."cdefghi"].map((medium) => ({ op: "despawn_medium", medium })),
];

/** Returns the receipt that Ada left with. */
export async function play(match) {
  const send = (name, message) => match.send(name, encode(message));
  const hear = (name, type, more = () => true) => match.hear(name, (message) => message.type === type && more(message));
  async function join(name, fields) {
    await send(name, { type: "join", protocol: 1, room: "everything", name, ...fields });
    return hear(name, "welcome");
  }
  async function answers(name, count) {
    for (let i = 0; i < count; i++) await hear(name, "answer");
  }

  /** Two watchers see all: one in lockstep, and one in coded snapshots, which it acknowledges. */
  let tick = 0;
  async function stepTo(last) {
    while (tick < last) {
      await match.step(++tick);
      await hear("lockstep", "tick");
      await hear("coded", "snapshot", (snapshot) => snapshot.tick === tick);
      await match.send("coded", compact({ type: "ack", tick, seen: 2 ** Math.min(tick - 1, 32) - 1 }));
    }
  }

  // A paused room shows itself to a newcomer when it gets round to it, so each waits for that before the next step.
  const [adaToken, bobToken] = readLines(fixture("tokens.txt"));
  const lockstep = { mode: "lockstep", physics_revision: 1, feature_level: 1 };
  await join("backend", { key: KEYS.backend, role: "backend", history: true, interest: true, snapshot_rate: 2 });
  await send("backend", { type: "interest", low: [-11, 0, -1], high: [-8, 1, 1] });
  await hear("backend", "snapshot");
  await join("lockstep", { key: KEYS.player, role: "spectator", compression: "zstd", ...lockstep });
  await hear("lockstep", "state");
  await join("coded", { key: KEYS.player, compact: true, coding: 1, media_rate: 5, position_bits: 9, rotation_bits: 10 });
  await hear("coded", "snapshot");
  const ada = await join("ada", { token: adaToken, resumable: true, nonce: "0123456789abcdef".repeat(2), attempt: 1, interest: true, snapshot_rate: 4 });
  await send("ada", { type: "interest", follow: Number(ada.next_id), radius: 3 });
  await hear("ada", "snapshot");
  const bob = await join("bob", { token: bobToken, compact: true, ...lockstep });
  await hear("bob", "state");
  await send("stranger", { type: "join", protocol: 1, room: "everything", key: "a guess" });
  await hear("stranger", "goodbye");
  await stepTo(1);

  await match.send("bob", compact({ type: "resync", tick: 1 }));
  await match.send("bob", compact({ type: "ping", echo: 7, received: 1 }));
  await hear("bob", "pong");
  await hear("bob", "past_state");
  await hear("bob", "state");
  await match.send("bob", compact({ type: "command", sequence: 1, command: new Map([[0, 1], [4, [80 * ONE, ONE, 0]], [12, [new Map([[0, 1], [7, ONE]])]]]) }));
  await match.send("bob", compact({ type: "message", sequence: 2, to: 2 ** 32 - 1, payload: Buffer.from("hello") }));
  await stepTo(2);
  await answers("bob", 2);
  await match.kick(bob.issuer);
  await hear("bob", "goodbye");

  await join("packed", { key: KEYS.player, compact: true, interest: true, snapshot_rate: 2 });
  await send("packed", { type: "interest", centre: [9, 5, 0], radius: 3 });
  await hear("packed", "snapshot");
  await send("ada", { type: "command", command: pebble });
  await send("ada", { type: "command", tick: 6, expires: 9, command: { op: "apply_impulse", body: "pebble", impulse: [1, 0, 0] } });
  await send("ada", { type: "command", command: { op: "apply_impulse", body: "pebble", impulse: [99, 0, 0] } });
  await send("ada", { type: "command", command: { op: "despawn", body: "crate" } });
  await send("ada", { type: "command", command: { ...pebble, mass: -1 } });
  await send("ada", { type: "command", command: pebble });
  await send("backend", { type: "lend", name: "cart", to: ada.issuer, access: "input" });
  await send("backend", { type: "interest", issuer: ada.issuer, low: [30, -5, -5], high: [50, 5, 5] });
  await stepTo(6);
  await answers("ada", 6);
  const { body: cart } = await hear("ada", "lend");

  await send("ada", { type: "input", input_sequence: 1, body: cart, axes: [0.5, -1], buttons: 1 });
  await send("ada", { type: "message", payload: "ready" });
  for (const command of MADE) await send("backend", { type: "command", command });
  await stepTo(10);
  await answers("backend", 1 + MADE.length);
  await hear("ada", "timing");
  await hear("backend", "message", ({ issuer }) => issuer === ada.issuer);

  await match.drop("ada");
  await hear("backend", "member", ({ presence }) => presence === "away");
  await send("ada again", { type: "join", protocol: 1, resume: ada.secret, fresh: true });
  await hear("ada again", "welcome");
  await hear("ada again", "snapshot");

  // It is built beside the ticks, and has a long time for that.
  const pit = { type: "height_field", heights: [[0, 0, 0], [0, 0, 0]], spacing: [1, 1], holes: [[0, 1]] };
  const dig = [{ op: "define_geometry", name: "pit", shape: pit }, { op: "spawn", type: "static", position: [70, 0, 0], shapes: [pit] }];
  await send("backend", { type: "command", tick: 38, command: { op: "batch", commands: dig } });
  await stepTo(20);
  await send("ada again", { type: "leave" });
  const { message: receipt } = await hear("ada again", "receipt");
  await hear("ada again", "goodbye");
  await stepTo(LAST_TICK);
  await answers("backend", 1);

  const { queries } = JSON.parse(readFileSync(fixture("everything.json")));
  for (const query of queries) delete query.tick;
  await send("backend", { type: "query", echo: 1, tick: LAST_TICK - 1, queries: queries });
  await hear("backend", "results");
  await hear("coded", "media");
  return receipt;
}
