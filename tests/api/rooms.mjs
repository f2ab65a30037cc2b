import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { tactus, until, WebClient } from "../support/serving.mjs";
import { ball, newFolder, Server, weightless } from "./server.mjs";

const falling = { commands: [ball("ball", { position: [0, 100, 0] }), { tick: 20, op: "apply_impulse", body: "ball", impulse: [1, 0, 0] }] };

function runAlone(scene, ticks) {
  writeFileSync("scene.json", JSON.stringify(scene));
  return JSON.parse(tactus(0, "run", "scene.json", "--ticks", String(ticks), "--json"));
}

test("a room is made once, however its request is spelt or raced", async (t) => {
  const server = await Server.start(t);
  const order = { scene: falling, paused: true, last_tick: 500, idle_seconds: 0, keep_bodies: true };
  const replies = await Promise.all([1, 2, 3, 4].map(() => server.call("PUT", "/v1/rooms/a", order)));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 200, 200, 201]);
  const respelt = JSON.stringify(Object.fromEntries(Object.entries(order).reverse()), null, 2).replace("500", "5e2");
  const room = await server.expect(200, "PUT a", `\uFEFF${respelt.replaceAll("\n", "\r\n")}`);
  assert.deepEqual([room.state, room.tick, room.body_count, room.last_tick, room.idle_seconds, room.keep_bodies], ["paused", 0, 1, 500, 0, true]);
  assert.equal((await server.expect(409, "PUT a", { ...order, last_tick: 501 })).code, "taken");
  assert.equal((await server.expect(201, "PUT b")).body_count, (await server.expect(200, "GET default")).body_count);
});

test("a bad request names its place and makes nothing", async (t) => {
  const folder = newFolder();
  const server = await Server.start(t, ["--record", folder, "--max-rooms", "2"]);
  for (const [body, field, message] of [
    ['{"scene":\n {]', /^line 2/, /./],
    ["[]", /^body$/, /expected/],
    [{ pasued: true }, /^/, /did you mean "paused"/],
    [{ last_tick: -1 }, /^last_tick$/, /-1/],
    [{ scene: { commands: [ball("a", { mass: -1 })] } }, /^scene\.commands\[0\]\.mass$/, /-1/],
    [{ scene: { commands: [ball("a"), ball("a")] } }, /^scene\.commands\[1\]/, /"a"/],
  ]) {
    const error = await server.expect(400, "PUT a", body);
    assert.match(error.field ?? "", field);
    assert.match(error.message, message);
  }
  for (const name of ["a;b", "a&b", "a%0Ab", "a%0D%0Ab", "a.b", "%FF", "a".repeat(65)]) await server.expect(400, `PUT ${name}`);
  await server.expect(404, "PUT ../../escaped");
  await server.expect(400, "POST default/pause", { seconds: 1 });
  assert.equal(readdirSync(folder).length, 1);
  await server.expect(201, "PUT a");
  assert.match((await server.expect(503, "PUT b")).message, /--max-rooms/);
});

test("stepping gives what `tactus run` gives, and a retry goes no further", async (t) => {
  const server = await Server.start(t);
  await server.expect(201, "PUT a", { scene: falling, paused: true });
  for (const tick of [0, 30, 30]) assert.equal((await server.expect(200, "POST a/step", { tick })).tick, tick);
  assert.equal((await server.expect(409, "POST a/step", { tick: 29 })).field, "tick");
  const served = await server.expect(200, "GET a/bodies");
  const alone = runAlone(falling, 30);
  assert.equal(served.checksum, alone.checksum);
  served.bodies[0].position.forEach((part, i) => assert.equal(Math.round(part * 2 ** 32), Math.round(alone.bodies[0].position[i] * 2 ** 32)));

  const resumed = await server.expect(200, "POST a/resume");
  assert.ok(resumed.tick > 30 && !resumed.paused);
  const { tick } = await server.expect(200, "POST a/pause");
  assert.equal((await server.expect(200, "POST a/pause")).tick, tick);
  assert.equal((await server.expect(200, "GET a/bodies")).tick, tick);

  const endless = server.expect(409, "POST a/step", { tick: 2 ** 50 });
  await until(async () => (await server.expect(200, "GET a")).tick > tick);
  await server.expect(200, "POST a/pause");
  assert.match((await endless).message, /paused or resumed/);
});

test("a room closes at its last tick, or when asked, and tells its clients", async (t) => {
  const server = await Server.start(t);
  await server.expect(201, "PUT short", { paused: true, last_tick: 5 });
  assert.match((await server.expect(404, "POST short/step", { tick: 6 })).message, /closed at tick 5/);
  const client = await WebClient.join(server.web);
  assert.equal((await server.expect(200, "DELETE default")).state, "closed");
  assert.equal((await client.next("goodbye")).reason, "closed");
  await server.expect(204, "DELETE default");
  assert.deepEqual(await server.expect(200, "GET /v1/rooms"), { rooms: [] });
});

test("a kicked client is told why, loses its bodies and cannot resume", async (t) => {
  const server = await Server.start(t);
  const name = '"\\\n<b>é';
  const client = await WebClient.join(server.web, { name, resumable: true });
  const { issuer, secret } = client.reply;
  await client.run(ball("mine", { position: [0, 30, 0] }));
  const [listed] = (await server.expect(200, "GET default")).clients;
  assert.deepEqual([listed.issuer, listed.name, listed.role, listed.presence], [issuer, name, "player", "here"]);
  for (let tries = 0; tries < 2; tries++) await server.expect(204, `POST default/clients/${issuer}/kick`, { reason: "cheating" });
  assert.equal(await server.body("default", "mine"), undefined);
  const goodbye = await client.next("goodbye");
  assert.deepEqual([goodbye.reason, goodbye.message], ["kicked", "cheating"]);
  assert.equal((await WebClient.join(server.web, { resume: secret, attempt: 1 })).reply.reason, "no_session");
  await server.expect(404, "POST default/clients/99/kick");
  await server.expect(400, "POST default/clients/ada/kick");
});

test("a saved world goes on as its room would have, and a bad one changes nothing", async (t) => {
  const folder = newFolder();
  const server = await Server.start(t, ["--record", folder]);
  await server.expect(201, "PUT a", { scene: falling, paused: true });
  await server.expect(200, "POST a/step", { tick: 30 });
  const saved = await server.call("GET", "/v1/rooms/a/state");
  assert.deepEqual([saved.headers["tactus-tick"], saved.headers["tactus-checksum"]], ["30", runAlone(falling, 30).checksum]);
  assert.equal((await server.expect(201, "PUT copy/state?paused=true&idle_seconds=0", saved.bytes)).tick, 30);
  await server.expect(200, "POST copy/step", { tick: 50 });
  const { checksum } = runAlone(falling, 50);
  assert.equal((await server.expect(200, "GET copy/bodies")).checksum, checksum);

  const client = await WebClient.join(server.web, { room: "copy" });
  const flipped = Buffer.from(saved.bytes).map((byte, i) => (i === saved.bytes.length >> 1 ? ~byte : byte));
  for (const bad of [saved.bytes.subarray(0, -1), flipped, Buffer.from("{}"), Buffer.alloc(0)])
    for (const room of ["copy", "new"]) assert.match((await server.expect(400, `PUT ${room}/state`, bad)).field, /^body/);
  assert.equal((await server.expect(400, "PUT copy/state?paused=yes", saved.bytes)).field, "paused");
  assert.equal((await server.expect(200, "GET copy/bodies")).checksum, checksum);
  assert.equal((await server.expect(200, "GET copy")).client_count, 1);
  assert.equal(readdirSync(folder).length, 3);

  const replaced = await server.expect(200, "PUT copy/state", saved.bytes, { key: "first" });
  assert.deepEqual([replaced.tick, replaced.paused, replaced.idle_seconds], [30, true, 0]);
  assert.equal((await client.next("goodbye")).reason, "closed");
  await server.expect(200, "POST copy/step", { tick: 31 });
  assert.equal((await server.expect(200, "PUT copy/state", saved.bytes, { key: "first" })).tick, 31);
  assert.equal((await server.expect(200, "PUT copy/state", saved.bytes, { key: "second" })).tick, 30);
});

test("a query reads the room as it stands, and a refusal names its place", async (t) => {
  const server = await Server.start(t);
  await server.expect(201, "PUT a", { scene: weightless(ball("ball", { position: [10, 0, 0] })), paused: true });
  await server.expect(200, "POST a/step", { tick: 3 });
  const ray = { type: "ray", origin: [0, 0, 0], direction: [1, 0, 0] };
  const { tick, results } = await server.expect(200, "POST a/query", { queries: [ray, { ...ray, direction: [0, 1, 0] }], tick: 3 });
  assert.deepEqual([tick, results[0].hits[0].distance, results[0].hits[0].normal, results[1].found], [3, 9.5, [-1, 0, 0], 0]);
  assert.equal((await server.expect(400, "POST a/query", { queries: [ray, { ...ray, direction: [0, 0, 0] }] })).field, "queries[1].direction");
  assert.match((await server.expect(422, "POST a/query", { query: { ...ray, ignore: ["nobody"] } })).field, /^query\.ignore/);
  assert.equal((await server.expect(422, "POST a/query", { query: ray, tick: 4 })).field, "tick");
});

test("neither a stream nor past requests keep a room loaded, and a request loads it again", async (t) => {
  const server = await Server.start(t);
  await server.expect(201, "PUT a", { scene: weightless(), idle_seconds: 1 });
  const stream = await server.listen("a");
  await server.expect(200, "POST a/commands", { command: ball("ball") });
  await until(async () => (await server.expect(200, "GET a")).state === "unloaded");
  assert.ok(await server.body("a", "ball"));
  stream.close();
});
