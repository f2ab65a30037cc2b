import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { tactus, WebClient } from "../support/serving.mjs";
import { ball, newFolder, Server, weightless } from "./server.mjs";

const push = { command: { op: "apply_impulse", body: "ball", impulse: [1, 0, 0] } };
const order = { scene: weightless(ball("ball")) };

for (const signal of ["SIGKILL", "SIGTERM"])
  test(`all that was answered outlasts ${signal}`, async (t) => {
    const words = ["--record", newFolder()];
    const first = await Server.start(t, words);
    for (const room of ["running", "paused", "closed"]) await first.expect(201, `PUT ${room}`, order);
    const client = await WebClient.join(first.web, { room: "paused", resumable: true });
    await client.run(ball("mine", { position: [0, 9, 0] }));
    const applied = await first.expect(200, "POST running/commands", { command: ball("new", { position: [0, 9, 0] }) }, { key: "applied" });
    const refused = await first.expect(422, "POST running/commands", { command: ball("new") }, { key: "refused" });
    const distant = await first.expect(202, "POST running/commands", { ...push, tick: 1e9 }, { key: "distant" });
    const { tick } = await first.expect(200, "POST paused/pause");
    await first.expect(202, "POST paused/commands", push, { key: "waiting" });
    await first.expect(204, `POST paused/clients/${client.reply.issuer}/kick`);
    await first.expect(200, "DELETE closed");
    await first.stop(signal);

    const second = await Server.start(t, words);
    assert.deepEqual((await second.expect(200, "GET /v1/rooms")).rooms.map(({ name }) => name), ["default", "paused", "running"]);
    await second.expect(200, "PUT running", order);
    assert.deepEqual(await second.expect(200, "POST running/commands", { command: ball("new", { position: [0, 9, 0] }) }, { key: "applied" }), applied);
    assert.deepEqual(await second.expect(422, "POST running/commands", { command: ball("new") }, { key: "refused" }), refused);
    assert.deepEqual(await second.expect(202, "POST running/commands", { ...push, tick: 1e9 }, { key: "distant" }), distant);
    const fresh = await second.expect(200, "POST running/commands", { command: ball("newer", { position: [0, 20, 0] }) });
    assert.deepEqual([fresh.sequence, fresh.id], [4, applied.id + 2]);

    const room = await second.expect(200, "GET paused");
    assert.deepEqual([room.paused, room.tick, room.clients], [true, tick, []]);
    await second.expect(200, "POST paused/step", { tick: tick + 1 });
    assert.equal((await second.expect(200, "POST paused/commands", push, { key: "waiting" })).tick, tick + 1);
    assert.deepEqual((await second.body("paused", "ball")).velocity, [1, 0, 0]);
    assert.equal(await second.body("paused", "mine"), undefined);
  });

test("commands that are retried across crashes are each applied once", async (t) => {
  const folder = newFolder();
  const answered = new Map();
  const keys = Array.from({ length: 120 }, (_, i) => `key ${i}`);
  let server;
  for (const limit of [10, 35, 60, 85, Infinity]) {
    server = await Server.start(t, ["--record", folder, "--keyframe-seconds", "1"]);
    await server.call("PUT", "/v1/rooms/a", order);
    const left = keys.filter((key) => !answered.has(key));
    const send = async () => {
      for (let key; (key = left.shift()); ) {
        answered.set(key, await server.expect(200, "POST a/commands", push, { key }));
        if (answered.size >= limit) server.child.kill("SIGKILL");
      }
    };
    for (const { reason } of await Promise.allSettled(Array.from({ length: 8 }, send))) assert.ok(!(reason instanceof assert.AssertionError), reason);
    if (limit < Infinity) await server.stop("SIGKILL");
  }
  assert.deepEqual((await server.body("a", "ball")).velocity, [keys.length, 0, 0]);
  for (const key of keys) assert.deepEqual(await server.expect(200, "POST a/commands", push, { key }), answered.get(key));
  await server.stop();
  tactus(0, "verify", ...readdirSync(folder).map((name) => `${folder}/${name}`));
});

test("a replaced room is the one that comes back, and a damaged replay keeps its name", async (t) => {
  const folder = newFolder();
  const first = await Server.start(t, ["--record", folder]);
  await first.expect(201, "PUT a", { ...order, paused: true });
  const world = await first.expect(200, "GET a/state");
  await first.expect(200, "POST a/step", { tick: 50 });
  await first.expect(200, "PUT a/state", world, { key: "reset" });
  await first.expect(200, "POST a/step", { tick: 5 });
  await first.expect(201, "PUT damaged", { paused: true });
  const path = `${folder}/${(await first.expect(200, "POST damaged/step", { tick: 50 })).replay}`;
  await first.stop("SIGKILL");
  const bytes = readFileSync(path).map((byte, i) => (i === 300 ? ~byte : byte));
  writeFileSync(path, bytes);

  const second = await Server.start(t, ["--record", folder]);
  assert.equal((await second.expect(200, "PUT a/state", world, { key: "reset" })).tick, 5);
  assert.equal((await second.expect(409, "PUT damaged", { paused: true })).code, "damaged");
  assert.equal((await second.metrics()).tactus_rooms_set_aside_total, 1);
  assert.deepEqual(await second.expect(200, "GET damaged/replays/latest"), bytes);
});
