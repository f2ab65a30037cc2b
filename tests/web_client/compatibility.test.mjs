// The package reads what release 1.0 wrote, and what a later one might.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";

import { decode, encode } from "@msgpack/msgpack";
import { connect } from "@tactus/client";
import { openReplay, verifyReplay } from "@tactus/client/engine";
import { WebSocketServer } from "ws";

import { fixture, hasSamePhysics, PARTS } from "../compatibility/frozen.mjs";
import { enterScratchFolder, program, until } from "../support/serving.mjs";
import { heard } from "./clients.mjs";

enterScratchFolder();

test("the replay of release 1.0 verifies, or is of another revision", async () => {
  assert.equal((await verifyReplay(readFileSync(PARTS[0]))).verdict, hasSamePhysics ? "verified" : "other_revision");
});

test("a replay of another revision plays from keyframe to keyframe", async () => {
  const next = (...words) => execFileSync(`${dirname(program)}/../tests/bin/tactus_next_revision`, words, { encoding: "utf8" });
  const trace = next("run", fixture("everything.json"), "--ticks", "40", "--trace", "--record", "next.replay", "--keyframe-every", "10");
  const heights = trace.trim().split("\n").map((line) => JSON.parse(line).bodies.find(({ name }) => name === "ball")?.position[1]);
  const file = readFileSync("next.replay");
  assert.equal((await verifyReplay(file)).verdict, "other_revision");
  const replay = await openReplay(file);
  for (let tick = 5; tick <= 40; tick += 5) {
    replay.seek(tick);
    assert.ok(Math.abs(replay.body("ball").position[1] - heights[tick]) < (tick % 10 === 0 ? 1e-9 : 0.1), `tick ${tick}`);
  }
  replay.close();
});

test("the snapshots of release 1.0 are read, among messages of a later one", async (context) => {
  const frames = decode(readFileSync(fixture("everything.transcript"))).filter(([name, verb]) => name === "coded" && verb === "hear");
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  context.after(() => server.close());
  server.on("connection", (socket) =>
    socket.once("message", () => {
      for (const [, , frame] of frames) for (const each of [frame, encode({ type: "later" })]) socket.send(each);
    }),
  );
  await once(server, "listening");
  const client = await connect(`ws://127.0.0.1:${server.address().port}`);
  context.after(() => client.close());
  const desyncs = heard(client, "desync");
  await until(() => client.tick === 40 || client.state === "closed");
  assert.deepEqual([client.tick, desyncs, client.stats().desyncs], [40, [], 0]);
  assert.equal(client.shapes("top")[0].material, "belt");
  assert.equal(client.joints().length, 13);
  assert.equal(client.media().find(({ name }) => name === "flag").points.length, 27);
});
