// Sandboxes and replays in WebAssembly, against the native program.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { openReplay, openSandbox, verifyReplay } from "@tactus/client/engine";

import { enterScratchFolder, root, tactus } from "../support/serving.mjs";
import { ball, heard, withRoom } from "./clients.mjs";

enterScratchFolder();
const scenes = `${root}examples/scenes/`;
const sandboxOf = (name) => openSandbox(readFileSync(`${scenes}${name}.json`));
const floor = { op: "spawn", type: "static", shapes: [{ type: "plane" }] };
const crate = (x, y) => ball({ position: [x, y, 0], shapes: [{ type: "box", half_extents: [0.5, 0.5, 0.5] }] });

test("every example scene has the native checksum after two seconds", async () => {
  for (const name of readdirSync(scenes).filter((file) => file.endsWith(".json"))) {
    const sandbox = await openSandbox(readFileSync(scenes + name));
    for (let i = 0; i < 120; i++) sandbox.step();
    assert.equal(sandbox.checksum, /"checksum": ?"(\w+)"/.exec(tactus(0, "run", scenes + name, "--ticks", "120", "--json"))[1], name);
    sandbox.close();
    assert.throws(() => sandbox.frame(), { reason: "closed" });
  }
});

test("a scene opens however it was saved, and a bad one is refused with its place", async () => {
  const text = JSON.stringify({ commands: [ball({ name: "bäll" })] }, null, 1).replaceAll("\n", "\r\n");
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const file of [`\ufeff${text}`, Buffer.from(`\ufeff${text}`), wide, wide.subarray(2), Buffer.from(wide).swap16()])
    assert.equal((await openSandbox(file)).body("bäll").id, 1);
  await assert.rejects(openSandbox(text.replace("radius", "raduis")), { reason: "invalid", message: /^commands\[0\]\.shapes\[0\]: .*"radius"/ });
  await assert.rejects(openSandbox(text.slice(0, -3)), { message: /not JSON/ });
});

test("a sandbox keeps time with its frames, draws between ticks and pauses", async () => {
  const sandbox = await openSandbox(JSON.stringify({ commands: [ball({ gravity_scale: 0, velocity: [60, 0, 0] })] }));
  for (let now = 0; now <= 1000; now += 10) {
    const [x] = sandbox.frame(now).poses;
    assert.ok(Math.abs(x - Math.max(now * 0.06 - 1, 0)) < 1e-3, `${x} at ${now}`);
  }
  sandbox.speed = 0;
  const { tick } = sandbox;
  assert.ok(Math.abs(sandbox.frame(2000).poses[0] - tick) < 1e-3 && sandbox.tick === tick);
  const expected = sandbox.nextId;
  assert.equal((await sandbox.send(ball({ position: [0, -5, 0] }))).id, expected);
  assert.equal((await sandbox.query({ type: "ray", origin: [0, 0, 0], direction: [0, -1, 0] })).hits[0].distance, 4.5);
  assert.equal((await sandbox.send({ op: "despawn", body: "nobody" })).status, "not_found");
});

test("internals tell contacts, bounds and islands where geometry puts them", async () => {
  const sandbox = await openSandbox(JSON.stringify({ commands: [floor, crate(0, 0.5), crate(0, 1.5), crate(5, 0.5)] }));
  for (let i = 0; i < 90; i++) sandbox.step();
  const { internals } = sandbox;
  assert.deepEqual([...internals.islands()], [[2, 2], [3, 2], [4, 4]]);
  const under = internals.contacts().filter(({ bodyB }) => bodyB === 4);
  const rounded = (vector) => vector.map((part) => Math.round(part * 10) / 10 + 0).join();
  assert.deepEqual(under.map(({ point }) => rounded(point)).sort(), ["4.5,0,-0.5", "4.5,0,0.5", "5.5,0,-0.5", "5.5,0,0.5"]);
  assert.ok(under.every(({ normal }) => rounded(normal) === "0,1,0"));
  assert.equal(rounded([...internals.bounds().subarray(12)]), "4.5,0,-0.5,5.5,1,0.5");

  const car = await sandboxOf("car");
  const stated = JSON.parse(readFileSync(`${scenes}car.json`, "utf8")).commands.find(({ op }) => op === "set_vehicle");
  const wheels = car.internals.wheels().filter(({ body }) => body === car.body(stated.body).id);
  assert.deepEqual(wheels.map(({ position }) => rounded([position[0], position[2]])), stated.wheels.map(({ position }) => rounded([position[0], position[2]])));
  assert.equal(car.internals.controlOf(wheels[0].body), "vehicle");
  assert.ok((await sandboxOf("carriage")).internals.portals().length > 0);
  assert.ok((await sandboxOf("harbour")).internals.fields().some(({ type }) => type === "water"));
});

test("a recorded match verifies, scrubs both ways and says who sent what", async () => {
  const checksums = new Map();
  let issuer, sent;
  await withRoom(["--record", "replays", "--keyframe-seconds", "1"], async (join) => {
    const client = await join("lockstep", { name: "<i>Ada</i>" });
    client.on("tick", ({ tick, checksum }) => checksums.set(tick, checksum));
    ({ issuer } = client);
    sent = await client.send(ball({ name: "kite" }));
    await client.send({ op: "apply_impulse", body: sent.id, impulse: [0.1, 0, 0] }, { tick: sent.tick + 150 });
  });
  const file = readFileSync(`replays/${readdirSync("replays")[0]}`);
  const replay = await openReplay(Uint8Array.from(file).buffer);
  const verification = await verifyReplay(file);
  assert.deepEqual([verification.verdict, verification.lastTick, replay.sealed, replay.damage], ["verified", replay.lastTick, true, undefined]);
  assert.deepEqual(replay.players.get(issuer), { name: "<i>Ada</i>", role: "player" });
  assert.deepEqual(replay.entries(sent.tick).find(({ kind }) => kind === "applied"), { kind: "applied", sender: issuer, command: ball({ id: sent.id, name: "kite" }) });
  for (const tick of [140, 3, 70, 69, 130].map((offset) => sent.tick + offset)) {
    while (!replay.seek(tick, 0));
    assert.deepEqual([replay.tick, replay.checksum, replay.recordedChecksum], [tick, checksums.get(tick), checksums.get(tick)]);
  }
  const ticks = heard(replay, "tick");
  replay.speed = 2;
  for (let now = 0; replay.speed > 0; now += 16) replay.frame(now);
  assert.deepEqual(ticks.at(-1), { tick: replay.lastTick, checksum: verification.checksum });
});

test("a damaged replay opens up to the damage, and never verifies", async () => {
  tactus(0, "run", `${scenes}goal.json`, "--ticks", "150", "--record", "goal.replay");
  const file = readFileSync("goal.replay");
  for (let at = 0; at < file.length; at += Math.ceil(file.length / 40)) {
    const changed = Uint8Array.from(file, (byte, i) => (i === at ? byte ^ 4 : byte));
    assert.notEqual((await verifyReplay(changed)).verdict, "verified");
    const replay = await openReplay(changed).catch((error) => assert.equal(error.name, "TactusError"));
    assert.ok(!replay || (replay.damage && replay.seek(Infinity) && replay.checksum === replay.recordedChecksum));
    replay?.close();
  }
  const torn = await openReplay(file.subarray(0, file.length - 150));
  assert.ok(torn.lastTick > 100 && !torn.sealed, `${torn.lastTick}`);
  await assert.rejects(openReplay(Buffer.from("{}")), { message: /replay/ });
});
