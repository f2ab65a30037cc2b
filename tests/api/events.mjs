import assert from "node:assert/strict";
import { test } from "node:test";

import { until, WebClient } from "../support/serving.mjs";
import { ball, Server, weightless } from "./server.mjs";

const goal = { op: "spawn", name: "goal", type: "static", shapes: [{ type: "box", half_extents: [1000, 1, 1], trigger: true }] };
const order = { scene: weightless(goal), paused: true };

/** A ball appears in the goal at the room's next tick. */
async function score(server, tick) {
  await server.expect(202, "POST a/commands", { command: ball(`ball ${tick}`, { position: [2 * tick, 0, 0] }) });
  await server.expect(200, "POST a/step", { tick });
}

test("a stream has events, clients, their messages and the room's state, and ends with the room", async (t) => {
  const server = await Server.start(t);
  await server.expect(201, "PUT a", order);
  const stream = await server.listen("a");
  assert.equal((await stream.next("ready")).tick, 0);
  await score(server, 1);
  const { tick, events } = await stream.next("events");
  assert.deepEqual([tick, events[0].event, events[0].name, events[0].trigger_name], [1, "trigger_enter", "ball 1", "goal"]);

  const name = "\n\nevent: closed\ndata: {}\n\n";
  const client = await WebClient.join(server.web, { room: "a", name });
  assert.equal((await stream.next("member")).name, name);
  await server.expect(200, "POST a/resume");
  assert.notEqual((await stream.next("status")).state, "paused");
  client.send({ type: "message", payload: Uint8Array.of(0, 255) });
  const message = await stream.next("message");
  assert.deepEqual([message.issuer, message.payload], [client.reply.issuer, "AP8="]);
  const closed = await server.expect(200, "DELETE a");
  const last = await stream.next("closed");
  assert.deepEqual([last.tick, last.suspended], [closed.tick, false]);
  assert.equal(await stream.next(), undefined);
});

test("a stream goes on from Last-Event-ID, or says that it cannot", async (t) => {
  const server = await Server.start(t, ["--max-event-backlog", "2KiB"]);
  await server.expect(201, "PUT a", order);
  const first = await server.listen("a");
  await score(server, 1);
  const from = (id) => server.listen("a", { headers: { "Last-Event-ID": id } });
  const { id } = await first.next("events");
  first.close();
  for (const tick of [2, 3]) await score(server, tick);
  const second = await from(id);
  for (const tick of [2, 3]) assert.equal((await second.next("events", "gap")).tick, tick);

  for (let tick = 4; tick < 30; tick++) await score(server, tick);
  for (let tick = 4; tick < 30; tick++) assert.equal((await second.next("events", "gap")).tick, tick);
  const late = await from(id);
  assert.equal((await late.next("events", "gap")).type, "gap");
  assert.ok((await late.next("events")).tick > 2);
  for (const foreign of [`0123456789abcdef-1`, `${id}000`, "x"]) assert.equal((await (await from(foreign)).next()).type, "gap");
});

test("a reader that hangs up or stops reading is let go, and holds nobody up", async (t) => {
  const server = await Server.start(t, ["--max-send-delay", "300", "--max-event-backlog", "64KiB"]);
  const connections = async () => (await server.metrics()).tactus_api_connections;
  await server.expect(201, "PUT quiet", order);
  (await server.listen("quiet")).close();
  await until(async () => (await connections()) === 1);

  const sender = await WebClient.join(server.web, { role: "backend" });
  await server.listen("default");
  assert.equal(await connections(), 2);
  await until(async () => {
    sender.send({ type: "message", payload: new Uint8Array(1 << 20) });
    assert.equal((await sender.next("answer")).status, "ok");
    return (await connections()) === 1;
  });
});
