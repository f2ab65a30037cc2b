// Every kind of request at once, on rooms that close and are replaced under them. It is for ThreadSanitizer, and
// in any build each reply must be one that is described, and each replay must verify.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { enterScratchFolder, tactus, WebClient } from "../support/serving.mjs";
import { ball, newFolder, Server } from "./server.mjs";

enterScratchFolder();

const goal = { op: "spawn", type: "static", shapes: [{ type: "box", half_extents: [99, 1, 99], trigger: true }] };
const order = { scene: { world: { tick_rate: 240 }, commands: [goal, ball("ball")] } };
const hull = { type: "hull", points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] };

test("a crowd of callers gets only described replies, even as the server stops", async (t) => {
  const folder = newFolder();
  const server = await Server.start(t, ["--record", folder, "--rotate-seconds", "1"]);
  await server.expect(201, "PUT a", order);
  const world = await server.expect(200, "GET a/state");
  const requests = [
    ["PUT", "", order],
    ["POST", "/commands", { command: ball(undefined, { shapes: [hull] }) }],
    ["POST", "/query", { query: { type: "ray", origin: [0, 9, 0], direction: [0, -1, 0] } }],
    ["GET", "/state"],
    ["POST", "/pause"],
    ["GET", "/replays/latest"],
    ["POST", "/step", { tick: 300 }],
    ["GET", "/bodies"],
    ["PUT", "/state", world],
    ["POST", "/resume"],
    ["POST", "/clients/3/kick"],
    ["GET", "/replays"],
    ["DELETE", ""],
  ];
  let successes = 0;
  async function call(caller, turn) {
    const [method, rest, body] = requests[(caller * 5 + turn) % requests.length];
    const room = "ab"[caller % 2];
    const { status } = await server.call(method, `/v1/rooms/${room}${rest}`, body, { key: `key ${turn % 7}` });
    assert.notEqual(status, 400);
    successes += status < 300;
    if (turn % 9 === 0) await Promise.all([server.metrics("?rooms=true"), server.expect(200, "GET /v1/rooms"), WebClient.join(server.web, { room })]);
    if (turn % 4 === 0) {
      const abandoned = await server.open("GET", `/v1/rooms/${room}/events`);
      abandoned.on("error", () => {});
      if (turn % 8 === 0) abandoned.destroy();
    }
  }
  const callers = Array.from({ length: 8 }, (_, caller) => caller);
  await Promise.all(callers.map(async (caller) => {
    for (let turn = 0; turn < 40; turn++) await call(caller, turn);
  }));
  assert.ok(successes > 40);

  const last = requests.map((_, turn) => call(0, turn));
  await Promise.race(last);
  const [outcomes] = await Promise.all([Promise.allSettled(last), server.stop()]);
  for (const { reason } of outcomes) assert.ok(!(reason instanceof assert.AssertionError), reason);
  for (const room of ["a", "b"]) tactus(0, "verify", ...readdirSync(folder).filter((name) => name[0] === room).map((name) => `${folder}/${name}`));
});
