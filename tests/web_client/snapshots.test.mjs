// The TypeScript decoder, against the specification's vectors and against the engine beside it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { readMessage } from "../../clients/web/dist/snapshots/compact.js";
import { Playhead } from "../../clients/web/dist/snapshots/playhead.js";
import { PoseDecoder } from "../../clients/web/dist/snapshots/pose-decoder.js";
import { Trail } from "../../clients/web/dist/snapshots/trail.js";
import { View } from "../../clients/web/dist/snapshots/view.js";
import { root, until, WebClient } from "../support/serving.mjs";
import { ball, heard, withRoom } from "./clients.mjs";

const near = (a, b, tolerance) => a.every((part, i) => Math.abs(part - b[i]) <= tolerance);

test("it decodes the vectors of the specification", () => {
  const vectors = /```vectors\n(.*?)\n```/s.exec(readFileSync(`${root}docs/snapshot-coding.md`, "utf8"))[1].split("\n\n");
  const decoder = new PoseDecoder(9, 60);
  assert.ok(vectors.length > 5);
  for (const [head, ...poses] of vectors.map((vector) => vector.split("\n"))) {
    const [, tick, , base, , hex] = head.split(" ");
    const motions = decoder.decode(Number(tick), Number(base), Buffer.from(hex, "hex"), 3);
    const lines = motions.map(([id, { position, rotation, asleep }]) => [id, ...position, ...rotation, asleep].join(" "));
    assert.deepEqual(lines, poses.map((line) => line.trim()));
  }
});

for (const scene of ["quarry", "joints", "demolition", "changes"])
  test(`snapshots of ${scene} show what lockstep simulates`, () =>
    withRoom([`${root}examples/scenes/${scene}.json`], async (join) => {
      const exact = await join("lockstep", { predict: false, role: "backend" });
      const states = new Map();
      const bodiesOf = (world) => [...world.frame().ids.subarray(0, world.frame().count)].map((id) => world.body(id));
      exact.on("tick", () => {
        const bodies = bodiesOf(exact).map((body) => ({ ...body, shapes: exact.shapes(body.id) }));
        states.set(exact.tick, { checksum: exact.checksum, bodies, data: exact.data(), joints: exact.joints() });
      });
      const [viewer, starved] = [await join("snapshots"), await join("snapshots", { budget: 2000 })];
      viewer.impair({ roundTrip: 60, loss: 0 });
      await exact.send({ op: "batch", commands: [-1.5, true, "ünï", `\ufeff${"a".repeat(220)}`].map((value, i) => ({ op: "set_data", key: `k${i}`, value })) });
      let compared = 0;
      viewer.on("tick", () => {
        const state = states.get(viewer.tick);
        if (!state) return;
        compared++;
        assert.deepEqual([viewer.checksum, viewer.data()], [state.checksum, state.data]);
        assert.deepEqual(bodiesOf(viewer).map(({ id, name, type }) => [id, name, type]), state.bodies.map(({ id, name, type }) => [id, name, type]));
        for (const { id, position, shapes } of state.bodies) {
          assert.ok(near(viewer.body(id).position, position, 2 ** -11), `body ${id}`);
          if (compared % 20 === 1) assert.deepEqual(viewer.shapes(id), shapes);
        }
        assert.deepEqual(viewer.joints().map(({ id, type }) => [id, type]), state.joints.map(({ id, type }) => [id, type]));
        viewer.joints().forEach(({ anchorB }, i) => assert.ok(near(anchorB, state.joints[i].anchorB, 0.02)));
      });
      await until(() => compared > 90);
      const names = new Set(bodiesOf(viewer).filter(({ id }) => exact.body(id)).flatMap(({ id }) => viewer.shapes(id).flatMap((shape) => shape.geometry ?? [])));
      assert.ok(scene !== "quarry" || names.size > 1);
      for (const name of names) assert.deepEqual(viewer.geometry(name) ?? name, exact.geometry(name));
      assert.deepEqual([viewer, starved, exact].map((client) => client.stats().desyncs), [0, 0, 0]);
    }));

test("events are the same in both modes, and an interest narrows the view", () =>
  withRoom([], async (join) => {
    const [exact, viewer] = [await join("lockstep", { predict: false }), await join("snapshots")];
    const events = [heard(exact, "event"), heard(viewer, "event")];
    const { id } = await viewer.send(ball({ name: "drop", position: [0, 6, 0], shapes: [{ type: "sphere", radius: 0.5, events: true }] }));
    await until(() => events.every((list) => list.some(({ event }) => event === "contact_hit")));
    assert.deepEqual(...events.map((list) => list.find(({ event }) => event === "contact_hit")));

    const far = await join("snapshots", { interest: { centre: [0, 500, 0], radius: 1 } });
    assert.equal(far.body(id), undefined);
    far.setInterest({});
    await until(() => far.body("drop"));
  }));

test("a view that is not the server's is noticed, whichever byte was changed", () =>
  withRoom([`${root}examples/scenes/joints.json`], async (_, { web }) => {
    const client = await WebClient.join(web, { compact: true, coding: 1 });
    let bytes;
    do [bytes] = (await client.messages.next()).value;
    while (readMessage(bytes).type !== "snapshot");
    const applied = (snapshot) => {
      const view = new View(client.reply);
      view.apply(snapshot, 0);
      return JSON.stringify([...view.bodies.values()].map(({ trail }) => trail.newest));
    };
    const whole = readMessage(bytes);
    const truth = applied(whole);
    let caught = 0;
    for (let at = 0; at < whole.coded.length; at++) {
      const coded = Uint8Array.from(whole.coded, (byte, i) => (i === at ? byte ^ (1 << at % 8) : byte));
      let poses = truth;
      try {
        poses = applied({ ...whole, coded });
      } catch {
        caught++;
      }
      assert.equal(poses, truth);
    }
    assert.ok(caught > whole.coded.length - 8);
    assert.throws(() => applied({ ...whole, joints: whole.joints.slice(1) }), /joints/);
    client.socket.close();
  }));

test("fuzzed messages are refused or read, and never hang the reader", () =>
  withRoom([`${root}examples/scenes/quarry.json`], async (_, { web }) => {
    const client = await WebClient.join(web, { compact: true, coding: 1 });
    const seeds = [];
    while (seeds.length === 0 || readMessage(seeds.at(-1)).type !== "snapshot") seeds.push((await client.messages.next()).value[0]);
    client.socket.close();
    let state = 1;
    const below = (count) => (state = (state * 48271) % 2147483647) % count;
    const outcomes = { read: 0, refused: 0 };
    for (let round = 0; round < Number(process.env.TACTUS_FUZZ_ROUNDS ?? 300); round++) {
      const view = new View(client.reply);
      const victim = below(seeds.length);
      try {
        for (const [index, seed] of seeds.entries()) {
          const bytes = Uint8Array.from(seed);
          for (let left = index === victim ? 1 + below(3) : 0; left > 0; left--) bytes[below(Math.min(bytes.length, 8 << below(12)))] = below(256);
          const message = readMessage(bytes);
          if (message.type === "geometry") view.shelve(message);
          if (message.type === "snapshot" && view.isReadyFor(message)) view.apply(message, 0);
        }
        outcomes.read++;
      } catch (error) {
        assert.ok(error instanceof Error && !/call stack/.test(error.message), error.stack);
        outcomes.refused++;
      }
    }
    assert.ok(outcomes.read > 0 && outcomes.refused > 0);
  }));

test("frames are smooth through jitter, and a teleport is not travelled", () => {
  const [playhead, trail, pose] = [new Playhead(60), new Trail(), new Float32Array(7)];
  const arrival = (tick) => 1000 + (tick * 1000) / 60 + ((tick * 7) % 5) * 8;
  const steps = [];
  for (let now = 1000, tick = 3, last = 0; now < 9000; now += 7) {
    for (; arrival(tick) <= now; tick += 3) {
      trail.add(tick, [tick, 0, 0, 0, 0, 0, 1], tick - 3, playhead.shown);
      playhead.noteArrival(tick, arrival(tick));
    }
    trail.write(playhead.moveTo(now), pose, 0);
    if (now > 3000) steps.push((pose[0] - last) / (7 * 0.06));
    last = pose[0];
  }
  assert.ok(Math.min(...steps) > 0.89 && Math.max(...steps) < 1.11, `${Math.min(...steps)} to ${Math.max(...steps)}`);

  const before = trail.newest[0];
  trail.add(600, [-50, 0, 0, 0, 0, 0, 1], 597, 0);
  trail.noteJump(599);
  assert.deepEqual([599.5, 600].map((tick) => (trail.write(tick, pose, 0), pose[0])), [before, -50]);
});
