import assert from "node:assert/strict";
import { test } from "node:test";

import { WebClient } from "../support/serving.mjs";
import { ball, Server, weightless } from "./server.mjs";

const push = { command: { op: "apply_impulse", body: "ball", impulse: [1, 0, 0] } };

async function startWithBall(t, words = [], options = {}) {
  const server = await Server.start(t, words);
  await server.expect(201, "PUT a", { scene: weightless(ball("ball")), ...options });
  return server;
}

test("a key applies its command once, and is refused for another", async (t) => {
  const server = await startWithBall(t);
  const outcomes = await Promise.all([1, 2, 3, 4].map(() => server.expect(200, "POST a/commands", push, { key: "once" })));
  outcomes.push(await server.expect(200, "POST a/commands", push, { key: "once" }));
  for (const outcome of outcomes) assert.deepEqual(outcome, outcomes[0]);
  assert.deepEqual((await server.body("a", "ball")).velocity, [1, 0, 0]);
  assert.equal((await server.expect(409, "POST a/commands", { ...push, expires: 1e9 }, { key: "once" })).field, "Idempotency-Key");
  for (let times = 0; times < 2; times++) await server.expect(200, "POST a/commands", push);
  assert.deepEqual((await server.body("a", "ball")).velocity, [3, 0, 0]);
});

test("a list is applied whole or refused whole, and a refusal is remembered", async (t) => {
  const server = await startWithBall(t);
  const hull = { type: "hull", points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] };
  const pair = [ball("first", { position: [5, 0, 0] }), ball("second", { position: [9, 0, 0], shapes: [hull] })];
  const doomed = { commands: [...pair, { op: "despawn", body: "third" }] };
  const refusal = await server.expect(422, "POST a/commands", doomed, { key: "doomed" });
  assert.deepEqual([refusal.code, refusal.field], ["not_found", "commands[2].body"]);
  assert.equal(await server.body("a", "first"), undefined);
  const { id } = await server.expect(200, "POST a/commands", { commands: [...pair, ball("third", { position: [20, 0, 0] })] });
  assert.equal((await server.body("a", "second")).id, id + 1);
  assert.deepEqual(await server.expect(422, "POST a/commands", doomed, { key: "doomed" }), refusal);

  const flat = { ...hull, points: [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]] };
  for (const [body, field] of [
    [{}, /^body$/],
    [{ command: ball("b", { mass: "heavy" }) }, /^command\.mass$/],
    [{ command: ball("b", { id: 2 ** 40 }) }, /^command\.id$/],
    [{ commands: [ball("b", { shapes: [flat] })] }, /^commands\[0\]\.shapes\[0\]/],
    [{ ...push, tick: 9, expires: 8 }, /^expires$/],
  ])
    assert.match((await server.expect(400, "POST a/commands", body)).field, field);
  assert.equal((await server.expect(422, "POST a/commands", { ...push, expires: 1 })).field, "expires");
});

test("a command waits for its tick, and its key then gets the outcome", async (t) => {
  const server = await startWithBall(t, [], { paused: true });
  const later = { ...push, tick: 10 };
  for (let tries = 0; tries < 2; tries++) assert.equal((await server.expect(202, "POST a/commands", later, { key: "later" })).status, "waiting");
  await server.expect(200, "POST a/step", { tick: 9 });
  assert.deepEqual((await server.body("a", "ball")).velocity, [0, 0, 0]);
  await server.expect(200, "POST a/step", { tick: 12 });
  assert.equal((await server.expect(200, "POST a/commands", later, { key: "later" })).tick, 10);
  assert.deepEqual((await server.body("a", "ball")).velocity, [1, 0, 0]);
});

test("a room remembers only its last keys, and lets only so many commands wait", async (t) => {
  const server = await startWithBall(t, ["--max-idempotency-keys", "2"]);
  const sequences = [];
  for (const key of ["a", "b", undefined, undefined, "a", "c", "b", "a"]) sequences.push((await server.expect(200, "POST a/commands", push, { key })).sequence);
  assert.deepEqual(sequences, [1, 2, 3, 4, 1, 5, 2, 6]);
  for (const status of [202, 202, 429]) await server.expect(status, "POST a/commands", { ...push, tick: 1e9 });
});

test("all of a room's requests use one issuer, which is no client", async (t) => {
  const server = await startWithBall(t);
  const issuers = new Set();
  for (let times = 0; times < 3; times++) issuers.add((await server.expect(200, "POST a/commands", push)).issuer);
  assert.deepEqual([...issuers], [2]);
  assert.deepEqual((await server.expect(200, "GET a")).clients, []);
  await server.expect(404, "POST a/clients/2/kick");
  assert.equal((await WebClient.join(server.web, { room: "a" })).reply.issuer, 3);
});
