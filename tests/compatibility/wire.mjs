// Usage: node wire.mjs TACTUS
// The clients of the transcript send this build's server the same bytes, and must hear all that they heard
// from release 1.0. Messages and keys that they do not know do no harm.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { decode, encode } from "@msgpack/msgpack";

import { enterScratchFolder, tactus } from "../support/serving.mjs";
import { fixture, hasSamePhysics, PARTS } from "./frozen.mjs";
import { Match, readFrame, replaysIn } from "./match.mjs";

enterScratchFolder();

/** When these come, and what they hold, depends on the clock or on keys. */
const TIMED = new Set(["media", "pong", "receipt", "status", "timing"]);
const PHYSICAL = new Set(["events", "geometry", "results", "snapshot"]);
const OF_LOCKSTEP = new Set(["past_state", "state", "tick"]);

/** Random, for people, made by zstd, or telling of the release. */
const FREE_KEYS = new Set(["secret", "received", "epoch", "message", "feature_level", "physics_revision"]);

function covers(heard, recorded) {
  if (recorded instanceof Uint8Array) return Buffer.compare(heard ?? Buffer.alloc(0), recorded) === 0;
  if (typeof recorded !== "object" || recorded === null) return heard === recorded;
  if (Array.isArray(recorded) && heard?.length !== recorded.length) return false;
  return Object.entries(recorded).every(([key, value]) => covers(heard?.[key], value));
}

/** The part of a recorded message that must come again; undefined for none. */
function promisedOf(message, { hasLockstep }) {
  const { type } = message;
  if (OF_LOCKSTEP.has(type) && !hasLockstep) return undefined;
  if (TIMED.has(type)) return undefined;
  if (PHYSICAL.has(type) && !hasSamePhysics) return type === "snapshot" ? { type, tick: message.tick } : undefined;
  const promised = Object.fromEntries(Object.entries(message).filter(([key]) => !FREE_KEYS.has(key)));
  if (message.compression) delete promised.world;
  return promised;
}

function hear(match, name, promised) {
  const explain = (unread) => assert.deepEqual(unread.find(({ type }) => type === promised.type), promised);
  return match.hear(name, (heard) => covers(heard, promised), explain);
}

/** A later server may have physics or ops that a lockstep client of 1.0 lacks. It then says so. */
async function hearWelcome(match, name, recorded) {
  const welcome = await match.hear(name, ({ type }) => type === "welcome" || type === "goodbye");
  const promised = promisedOf(recorded, {});
  if (recorded.mode === "lockstep" && (!hasSamePhysics || welcome.feature_level > 1)) {
    assert.match(welcome.message, /physics revision|feature level/);
    Object.assign(promised, { mode: "snapshots", compact: welcome.compact });
  }
  assert.deepEqual(Object.fromEntries(Object.keys(promised).map((key) => [key, welcome[key]])), promised);
  return welcome;
}

test("a server answers the clients of release 1.0 as that did", async (context) => {
  const match = await Match.start(context);
  const clients = new Map();
  const secrets = new Map();
  const timed = new Set();
  for (const [name, verb, what] of decode(readFileSync(fixture("everything.transcript")))) {
    const message = what instanceof Uint8Array && readFrame(what);
    if (verb === "send") {
      await match.send(name, message.resume ? encode({ ...message, resume: secrets.get(message.resume) }) : what);
    } else if (verb !== "hear") {
      await match[verb](name ?? what);
    } else if (message.type === "welcome") {
      const welcome = await hearWelcome(match, name, message);
      clients.set(name, { hasLockstep: welcome.mode === "lockstep" });
      secrets.set(message.secret, welcome.secret);
    } else {
      const promised = promisedOf(message, clients.get(name) ?? {});
      if (promised) await hear(match, name, promised);
      if (TIMED.has(message.type)) timed.add(`${name}/${message.type}`);
    }
  }
  for (const [name, type] of [...timed].map((each) => each.split("/"))) await hear(match, name, { type });

  await match.server.stop();
  const [played] = replaysIn(match.folder);
  tactus(0, "verify", played);
  tactus(hasSamePhysics ? 0 : 3, "diff", PARTS[0], played);
});
