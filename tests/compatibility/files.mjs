// Usage: node files.mjs TACTUS
// The files of release 1.0 open in this build, whether or not it has their physics revision.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { Server } from "../api/server.mjs";
import { enterScratchFolder, program, tactus, until } from "../support/serving.mjs";
import { fixture, hasSamePhysics, linesOf, PARTS, readLines } from "./frozen.mjs";
import { recordsOf, sectionsOf } from "./layouts.mjs";
import { newServerFolder, replaysIn, serve } from "./match.mjs";

enterScratchFolder();

const last = JSON.parse(readFileSync(fixture("everything.state.json")));
const verdict = hasSamePhysics ? 0 : 3;
const raw = (numbers) => numbers.map((number) => Math.round(number * 2 ** 32) + 0);
const poses = (bodies) => bodies.map(({ id, position, rotation, velocity }) => [id, ...raw([...position, ...rotation, ...velocity])]);
const rows = (status, ...words) => linesOf(tactus(status, "inspect", ...words, "--format", "jsonl")).filter((line) => line[0] === "{").map((line) => JSON.parse(line));

async function serveFrom(context, replay) {
  const folder = newServerFolder();
  mkdirSync(`${folder}/replays`);
  const path = `${folder}/replays/everything-20260101T000000Z.replay`;
  writeFileSync(path, replay);
  return { server: await serve(context, folder), folder, path };
}

test("the scene plays with no refusal", () => {
  const state = JSON.parse(tactus(0, "run", fixture("everything.json"), "--ticks", "40", "--json"));
  const named = (bodies) => bodies.map(({ name }) => name).filter(Boolean);
  assert.deepEqual(named(state.bodies), named(last.bodies));
  assert.deepEqual(state.queries.map(({ body }) => body), last.queries.map(({ body }) => body));
  assert.equal(state.checksum === last.checksum, hasSamePhysics);
  if (hasSamePhysics) assert.deepEqual(poses(state.bodies), poses(last.bodies));
});

test("the saved world loads and goes on; under other physics it loses only its private part", async (context) => {
  const server = await Server.start(context, ["--no-default-room"]);
  const world = readFileSync(fixture("everything.world"));
  await server.expect(201, "PUT opening/state?paused=true", readFileSync(fixture("opening.world")));
  await server.expect(201, "PUT saved/state?paused=true", world);
  const { tick, checksum, bodies } = await server.expect(200, "GET saved/bodies");
  assert.deepEqual([tick, checksum === last.checksum], [40, hasSamePhysics]);
  assert.deepEqual(poses(bodies.filter(({ type }) => type !== "static")), poses(last.bodies));

  const again = sectionsOf(await server.expect(200, "GET saved/state"));
  for (const { kind, isDurable, count, bytes } of sectionsOf(world)) {
    const same = again.find((section) => section.kind === kind);
    if (isDurable || hasSamePhysics) assert.equal(same?.count, count, `kind ${kind}`);
    else assert.notDeepEqual(same?.bytes, bytes, `kind ${kind}`);
  }

  await server.expect(200, "POST saved/step", { tick: 60 });
  assert.ok(Math.abs((await server.body("saved", "sleeper")).position[1] - 0.25) < 0.01);
});

test("the replay's chain, signature and receipt hold, and it verifies or exits 3", () => {
  const key = ["--key", fixture("signing.pub")];
  const report = tactus(verdict, "verify", ...PARTS, ...key, "--receipt", fixture("everything.receipt"));
  assert.match(report, hasSamePhysics ? /verified/ : /intact from tick 0 to 40.*physics revision 1/s);

  tactus(1, "verify", PARTS[0], "--key", `${newServerFolder()}/signing.pub`);
  tactus(1, "verify", PARTS[1], ...key, "--receipt", fixture("everything.receipt"));
  const changed = readFileSync(PARTS[0]);
  changed[changed.length >> 1] ^= 1;
  writeFileSync("changed.replay", changed);
  tactus(1, "verify", "changed.replay");
});

test("the replay lists its players, commands and refusals", () => {
  assert.deepEqual(rows(0, ...PARTS).map(({ player }) => player).filter(Boolean), ["backend", "lockstep", "coded", "ada", "bob", "packed"]);
  const refusals = rows(0, ...PARTS, "--list", "refusals", "--player", "ada");
  assert.deepEqual(refusals.map(({ status }) => status).sort(), ["forbidden", "forbidden", "invalid", "taken"]);
  const input = rows(0, ...PARTS, "--list", "commands", "--player", "ada").find(({ op }) => op === "set_input");
  assert.deepEqual([input.tick, input.detail.axes[1], input.detail.buttons], [7, -1, 1]);
});

test("the replay gives the bodies of each tick, or else of each keyframe, and exports them", () => {
  const lift = rows(verdict, PARTS[0], "--list", "bodies").filter(({ name }) => name === "lift");
  assert.deepEqual(lift.map(({ tick }) => tick), hasSamePhysics ? Array.from({ length: 38 }, (_, index) => index + 3) : [20, 40]);
  assert.equal(lift.at(-1).y, last.bodies.find(({ name }) => name === "lift").position[1]);

  const exported = (flag) => execFileSync(program, ["inspect", PARTS[0], "--tick", "20", flag], { stdio: "pipe" });
  writeFileSync("exported.json", exported("--scene"));
  assert.match(tactus(0, "run", "exported.json", "--ticks", "1", "--json"), /"pebble"/);
  assert.equal(exported("--world").toString("latin1", 0, 8), "TACWORLD");
  tactus(verdict, "inspect", PARTS[0], "--tick", "21", "--scene");
});

test("a room that was stopped cleanly is taken up, and goes on in a part of this build's", async (context) => {
  const { server, folder } = await serveFrom(context, readFileSync(PARTS[0]));
  assert.deepEqual(poses([await server.body("everything", "drone")]), poses(last.bodies.filter(({ name }) => name === "drone")));
  await server.expect(200, "POST everything/step", { tick: 45 });
  await server.expect(200, "DELETE everything");
  const both = replaysIn(folder);
  assert.match(tactus(0, "verify", both[1]), /40 to 45/);
  tactus(verdict, "verify", ...both);
});

test("a room that crashed comes back, or else is set aside untouched with the way out", async (context) => {
  const whole = readFileSync(PARTS[0]);
  const torn = whole.subarray(0, recordsOf(whole).filter(({ kind }) => kind === "T")[34].end + 3);
  const { server, path } = await serveFrom(context, torn);
  if (hasSamePhysics) {
    assert.equal((await server.expect(200, "GET everything/bodies")).tick, 35);
    return;
  }
  await until(() => /set aside.*only physics revision 1 .* start version "1\.0\.0" on it/.test(server.log));
  await server.expect(200, "GET /healthz");
  assert.ok(readFileSync(path).equals(torn));
});

test("the tokens are valid", () => {
  const players = readLines(fixture("tokens.txt")).map((token) => {
    writeFileSync("token", token);
    return /player "(\w+)"|spectator "(\w+)"/.exec(tactus(0, "token", "--key-file", fixture("token-keys.json"), "--check", "token"))[0];
  });
  assert.deepEqual(players, ['player "ada"', 'player "bob"', 'spectator "cyd"']);
});
