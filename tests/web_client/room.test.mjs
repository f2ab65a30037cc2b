// Both kinds of client against the real server: what one does, the other must do too.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { issuerOf } from "@tactus/client";

import { enterScratchFolder, tactus, until } from "../support/serving.mjs";
import { ball, heard, MODES, withRoom } from "./clients.mjs";
import { withProxy } from "./proxy.mjs";

enterScratchFolder();
tactus(0, "token", "--new-secret", "signing.key");
const token = (...words) => tactus(0, "token", "--key-file", "signing.key", "--player", "ada", ...words);

for (const mode of Object.keys(MODES)) {
  test(`${mode}: ids are known before their answers, and a refusal names its place`, () =>
    withRoom([], async (join) => {
      const client = await join(mode);
      const refusals = heard(client, "refused");
      for (const command of [ball(), { op: "spawn_ragdoll", position: [3, 9, 0] }, { op: "batch", commands: [ball(), ball()] }, ball()]) {
        const expected = client.nextId;
        assert.equal((await client.send(command)).id, expected);
        assert.equal(issuerOf(expected), client.issuer);
      }
      const bad = await client.send(ball({ shapes: [{ type: "sphere", raduis: 1 }] }));
      assert.deepEqual([bad.status, bad.field], ["invalid", "shapes[0]"]);
      assert.match(bad.message, /did you mean "radius"/);
      assert.equal((await client.send({ op: "despawn", body: 1 })).status, "forbidden");
      assert.equal((await client.send(ball({ name: () => 1 }))).status, "invalid");
      assert.equal((await client.send(ball({ shapes: [{ type: "hull", points: Array(60000).fill([0.1, 0.2, 0.3]) }] }))).status === "ok", false);
      client.setInput(client.nextId - 1, [2]);
      await until(() => refusals.length === 5);
      assert.equal(refusals[1].command.op, "despawn");

      const expected = client.nextId;
      assert.equal((await client.send(ball({ name: "<b>😀".slice(0, 4) }))).id, expected);
      await until(() => client.body(expected)?.name === "<b>\ufffd");
      client.close();
      assert.equal((await client.send(ball())).status, "closed");
    }));

  test(`${mode}: a backend lends a body, hears a player, and the player steers it`, () =>
    withRoom([], async (join) => {
      const player = await join(mode, { name: "Zoë" });
      const backend = await join(mode, { role: "backend" });
      const [members, messages, replies] = [heard(backend, "member"), heard(backend, "message"), heard(player, "message")];
      await until(() => members.length > 0);
      assert.deepEqual(members[0], { issuer: player.issuer, role: "player", name: "Zoë", presence: "here" });

      const { id } = await backend.send(ball({ name: "kite", gravity_scale: 0 }));
      await backend.send({ op: "apply_force", body: id, force: [5, 0, 0], input: 1, key: "drive", ticks: 0 });
      assert.equal((await backend.lend("kite", player.issuer, "input")).status, "ok");
      await until(() => player.loans.get(id) === "input");
      player.setInput(id, [-1]);
      // Farther than half a second of input takes it, so the input was held.
      await until(() => player.body("kite")?.position[0] < -4);
      assert.ok(player.tick > 0 && Math.abs(player.body(id).position[1] - 30) < 0.01);

      await player.say("héllo");
      await backend.say(Uint8Array.of(1, 2), "all");
      await until(() => messages.length > 0 && replies.length > 0);
      assert.deepEqual([messages[0].issuer, new TextDecoder().decode(messages[0].payload)], [player.issuer, "héllo"]);
      assert.deepEqual([...replies[0].payload], [1, 2]);

      const { hits } = await player.query({ type: "ray", origin: [0, 90, 0], direction: [0, -1, 0], ignore_body: id });
      assert.deepEqual([hits[0].normal, Math.round(hits[0].distance + hits[0].point[1])], [[0, 1, 0], 90]);
      assert.equal((await player.query({ type: "ray", origin: [0, 0, 0], direction: [0, 0, 0] })).status, "invalid");
      player.close();
      await until(() => backend.members.size === 0);
    }));

  test(`${mode}: an input is let go when its loan ends or its body goes`, () =>
    withRoom([], async (join) => {
      const [backend, player] = [await join("snapshots", { role: "backend" }), await join(mode)];
      const refusals = heard(player, "refused");
      const { id } = await backend.send(ball({ gravity_scale: 0, linear_damping: 30 }));
      await backend.send({ op: "apply_force", body: id, force: [30, 0, 0], input: 1, key: "drive", ticks: 0 });
      const place = () => backend.body(id).position[0];
      const lend = async (access) => {
        await backend.lend(id, player.issuer, access);
        await until(() => (player.loans.get(id) ?? "none") === access);
      };
      const ticksPass = (count, from = player.tick) => until(() => player.tick > from + count);
      const settle = async () => {
        await player.say("what I sent before this has arrived");
        await ticksPass(15);
      };
      await lend("input");
      player.setInput(id, [1]);
      await until(() => place() > 0.1);
      await lend("none");
      await settle();
      const stoppedAt = place();
      await lend("input");
      await ticksPass(15);
      assert.ok(place() - stoppedAt < 0.01, "the old input does not act with the new loan");

      player.setInput(id, [1]);
      await until(() => place() > stoppedAt + 0.1);
      await backend.send({ op: "despawn", body: id });
      await until(() => player.loans.size === 0);
      // An input for another body keeps the server from taking the player for silent.
      player.setInput((await player.send(ball({ gravity_scale: 0 }))).id, [1]);
      await ticksPass(15);
      await settle();
      const count = refusals.length;
      await ticksPass(15);
      assert.equal(refusals.length, count);
    }));

  test(`${mode}: a cut connection loses and repeats nothing`, () =>
    withRoom([], (join, { web }) =>
      withProxy(web, async (proxy) => {
        const backend = await join("snapshots", { role: "backend" });
        const client = await join(mode, {}, proxy.url);
        const [lost, back, said, told] = [heard(client, "interrupted"), heard(client, "resumed"), heard(backend, "message"), heard(client, "message")];
        const answers = [];
        for (let round = 0; round < 3; round++) {
          proxy.deaf = true;
          answers.push(client.say(`before ${round}`));
          await until(() => said.length > 2 * round);
          await backend.say(`missed ${round}`, "all");
          Object.assign(proxy, { down: true, deaf: false }).cut();
          await until(() => lost.length > round);
          assert.equal(client.state, "interrupted");
          answers.push(client.say(`during ${round}`));
          proxy.down = false;
          await until(() => back.length > round && said.length > 2 * round + 1);
        }
        assert.deepEqual((await Promise.all(answers)).map(({ status }) => status), Array(6).fill("ok"));
        const texts = (list) => list.map(({ payload }) => new TextDecoder().decode(payload));
        assert.deepEqual(texts(said), [0, 1, 2].flatMap((round) => [`before ${round}`, `during ${round}`]));
        assert.deepEqual(texts(told), ["missed 0", "missed 1", "missed 2"]);
        assert.deepEqual([client.stats().resumes, client.stats().desyncs], [3, 0]);
      })));

  test(`${mode}: a lost welcome does not waste the token, and a secret takes the session over`, () =>
    withRoom(["--token-keys", "signing.key"], (join, { web }) =>
      withProxy(web, async (proxy) => {
        const backend = await join("snapshots", { token: token("--grants", '{"role": "backend"}') });
        proxy.deaf = true;
        const joining = join(mode, { token: token() }, proxy.url);
        await until(() => proxy.bytesDropped > 0);
        Object.assign(proxy, { deaf: false }).cut();
        const first = await joining;
        const { id } = await first.send(ball());
        const closings = heard(first, "closed");
        await backend.lend(2, first.issuer, "input");
        await until(() => first.loans.has(2));
        // By then the server knows that the loan was heard of, and has let go of its notice.
        const { tick } = first;
        await until(() => first.tick > tick + 70);
        const second = await join(mode, { secret: first.secret });
        assert.equal(second.issuer, first.issuer);
        assert.equal((await second.send({ op: "apply_impulse", body: id, impulse: [1, 0, 0] })).status, "ok");
        assert.equal((await second.send(ball())).id, id + 1);
        await until(() => closings[0]?.reason === "replaced" && second.loans.has(2));
      })));

  test(`${mode}: what stops a join is said plainly`, () =>
    withRoom(["--token-keys", "signing.key"], (join, { web }) =>
      withProxy(web, async (proxy) => {
        await assert.rejects(join(mode, { token: `${token()}x` }), { name: "TactusError", reason: "forbidden", message: /token/ });
        await assert.rejects(join(mode, {}, "tcp://127.0.0.1:1"), { reason: "invalid", message: /ws:\/\// });
        proxy.down = true;
        await assert.rejects(join(mode, { timeout: 1000 }, proxy.url), { reason: "unreachable" });
      })));

  test(`${mode}: slips of plain JavaScript are refused, and the session lives`, () =>
    withRoom([], async (join) => {
      const client = await join(mode, { role: "backend" });
      const refusals = heard(client, "refused");
      const ray = { type: "ray", origin: [0, 9, 0], direction: [0, -1, 0] };
      const slips = [client.say({ a: 1 }), client.say("x", -1), client.lend(2, undefined, "commands"), client.query(ray, 1.5), client.send(ball(), { tick: "9" })];
      assert.deepEqual((await Promise.all(slips)).map(({ field }) => field), ["payload", "to", "to", "tick", "tick"]);
      for (const axes of [[true], ["1"], Array(2), undefined]) client.setInput(2, axes);
      assert.throws(() => client.setInterest({ center: [0, 0, 0] }), /unknown key "center"/);
      assert.equal((await client.query(ray)).status, "ok");
      await until(() => refusals.filter(({ field }) => field === "axes").length === 4);
    }));

  test(`${mode}: what is sent just before leaving still runs`, () =>
    withRoom([], async (join) => {
      const [leaver, watcher] = [await join(mode, { role: "backend", minDelay: 6, maxDelay: 6 }), await join("snapshots")];
      await until(() => leaver.frame() && (mode === "snapshots" || (leaver.stats().inputDelay === 6 && leaver.tick > 40)));
      leaver.send({ op: "set_data", key: "late", value: 1 }, { tick: leaver.tick + 400 });
      leaver.send({ op: "set_data", key: "farewell", value: 1 });
      leaver.close();
      await until(() => watcher.data().has("farewell"));
      assert.equal(watcher.data().has("late"), false);
    }));

  test(`${mode}: an impaired link is slower and still whole`, () =>
    withRoom([], async (join) => {
      const client = await join(mode);
      client.impair({ roundTrip: 120, loss: 0.1 });
      const began = performance.now();
      const answers = await Promise.all(Array.from({ length: 20 }, (_, i) => client.send(ball({ position: [i - 10, 30, 0] }))));
      assert.ok(performance.now() - began >= 119);
      assert.deepEqual(answers.map(({ id }) => id - answers[0].id), [...answers.keys()]);
      assert.throws(() => client.impair({ roundTrip: 0, loss: 1 }), RangeError);
    }));
}

test("lockstep predicts a push before the server has heard of it", () =>
  withRoom([], (join, { web }) =>
    withProxy(web, async (proxy) => {
      const client = await join("lockstep", { maxDelay: 0 }, proxy.url);
      const { id } = await client.send(ball({ gravity_scale: 0 }));
      await until(() => client.frame() && client.body(id) && client.stats().predictedTicks > 0);
      proxy.deaf = true;
      client.send({ op: "set_velocity", body: id, velocity: [7, 0, 0] });
      await until(() => client.frame() && client.body(id).velocity[0] === 7);
    })));

test("a client that may not have lockstep falls back on the same token, if it asks to", () =>
  withRoom(["--token-keys", "signing.key", "--grants", "none"], async (join) => {
    await assert.rejects(join("lockstep", { token: token() }), { message: /lockstep/ });
    const client = await join("lockstep", { token: token(), fallBack: true });
    assert.deepEqual([client.mode, client.internals], ["snapshots", undefined]);
    assert.equal((await client.send(ball())).status, "ok");
  }));

test("a halted room is no reason to hang", async () => {
  writeFileSync("full.json", JSON.stringify({ world: { max_contacts: 1 }, commands: [ball(), ball(), ball()] }));
  await withRoom(["full.json"], async (join) => {
    await assert.rejects(join("lockstep"), { reason: "halted", message: /despawn bodies/ });
    assert.equal((await join("lockstep", { role: "backend", fallBack: true })).mode, "snapshots");
  });
});

test("a stopping server closes its clients, and ends what they wait for", async () => {
  await withRoom([], async (join, server) => {
    const clients = await Promise.all(Object.keys(MODES).map((mode) => join(mode)));
    const closings = clients.map((client) => heard(client, "closed"));
    const waiting = clients.map((client) => client.send(ball(), { tick: client.tick + 500 }));
    await Promise.all(clients.map((client) => client.send({ op: "despawn", body: 1 })));
    await server.stop();
    const answers = await Promise.all(waiting);
    assert.ok(answers.every(({ status }) => status !== "ok"));
    await until(() => closings.every((list) => list[0]?.reason === "stopping"));
  });
});
