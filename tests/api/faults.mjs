import assert from "node:assert/strict";
import { test } from "node:test";

import { until, WebClient } from "../support/serving.mjs";
import { ball, newFolder, Server, weightless } from "./server.mjs";

/** A short timeout may pass on a busy machine, and a retry is safe. */
async function insist(server, method, path, body, status) {
  await until(async () => (await server.call(method, path, body)).status === status);
}

test("nothing is confirmed that a full disk has not taken", async (t) => {
  const server = await Server.start(t, ["--record", newFolder(), "--api-timeout", "2000"], { fileBlocks: 200, status: 2 });
  await insist(server, "PUT", "/v1/rooms/a", { scene: weightless(ball("ball")), paused: true }, 200);
  const step = server.call("POST", "/v1/rooms/a/step", { tick: 2 ** 50 });
  await until(async () => (await server.expect(200, "GET a")).fault);
  assert.equal((await server.expect(200, "GET a")).state, "stalled");
  assert.match((await server.expect(503, "GET /readyz")).message, /replay/);
  await server.expect(200, "GET /healthz");
  const [command] = await Promise.all([server.expect(504, "POST a/commands", { command: ball("lost") }), server.expect(504, "POST a/pause"), step]);
  assert.match(command.message, /may yet take effect: cannot write/);
  await insist(server, "GET", "/v1/rooms/a/state", undefined, 503);
  await until(async () => /^tactus_replay_faults_total [1-9]/m.test((await server.call("GET", "/metrics")).bytes));
  await insist(server, "DELETE", "/v1/rooms/a", undefined, 500);
});

test("a long step reports its progress", async (t) => {
  const server = await Server.start(t, ["--api-timeout", "100"]);
  await insist(server, "POST", "/v1/rooms/default/step", { tick: 2 ** 50 }, 202);
});

test("a halted room says why, and a despawn lets it go on", async (t) => {
  const server = await Server.start(t);
  const heap = [0, 1, 2].map((i) => ball(`ball ${i}`, { position: [i / 4, 0, 0] }));
  await server.expect(201, "PUT a", { scene: { world: { max_contacts: 1 }, commands: heap }, paused: true });
  assert.match((await server.expect(409, "POST a/step", { tick: 5 })).message, /halted at tick 0: more than 1 pairs/);
  assert.equal((await server.expect(200, "GET a")).state, "halted");
  assert.equal((await server.expect(200, "POST a/commands", { command: { op: "despawn", body: "ball 2" } })).tick, 1);
});

test("a draining server is not ready and makes no room, but serves those that it has", async (t) => {
  const server = await Server.start(t, ["--drain-timeout", "120000", "--record", newFolder()]);
  await server.expect(200, "GET /readyz");
  const [client, stream] = [await WebClient.join(server.web), await server.listen("default")];
  server.child.kill("SIGTERM");
  await insist(server, "GET", "/readyz", undefined, 503);
  await server.expect(503, "PUT a");
  await server.expect(200, "POST default/commands", { command: ball("last", { position: [0, 30, 0] }) });
  client.send({ type: "leave" });
  assert.equal((await stream.next("closed")).suspended, true);
  await server.exited;
});
