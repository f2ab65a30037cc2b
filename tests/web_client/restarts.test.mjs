// Both kinds of client while their server stops, crashes and loses power.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync, truncateSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { enterScratchFolder, program, until } from "../support/serving.mjs";
import { ball, heard, MODES } from "./clients.mjs";
import { withProxy } from "./proxy.mjs";

enterScratchFolder();

async function start(folder, port = "0") {
  const child = spawn(program, ["serve", "--no-viewer", "--port", "0", "--web-port", port, "--ticks", "12000", "--record", folder]);
  const exited = once(child, "close");
  const urls = [];
  for await (const line of createInterface({ input: child.stdout })) if (urls.push(line) === 4) break;
  return { web: urls[2], api: urls[3], end: (signal) => (child.kill(signal), exited) };
}

/** `play` gets a client, its proxy, and a function that ends the server, does something, and starts another. */
async function withRestarts(mode, folder, play) {
  let server = await start(folder);
  const control = (action) => fetch(`${server.api}/rooms/default/${action}`, { method: "POST" });
  try {
    await withProxy(server.web, async (proxy) => {
      const client = await MODES[mode](proxy.url);
      const restart = async (signal, meanwhile) => {
        const { resumes } = client.stats();
        await server.end(signal);
        await until(() => client.state !== "joined");
        meanwhile?.();
        server = await start(folder, new URL(server.web).port);
        await until(() => client.stats().resumes > resumes || client.state === "closed");
        assert.equal(client.state, "joined");
      };
      await play({ client, proxy, restart, control }).finally(() => client.close());
    });
  } finally {
    await server.end("SIGKILL");
  }
}

for (const mode of Object.keys(MODES)) {
  test(`${mode}: a stop and a crash lose and repeat nothing`, () =>
    withRestarts(mode, `${mode}-stop`, async ({ client, proxy, restart }) => {
      const answers = [];
      const spawnOne = () => answers.push(client.send(ball({ position: [3 * answers.length, 30, 0] })));
      for (const signal of ["SIGTERM", "SIGKILL"]) {
        spawnOne();
        await restart(signal, spawnOne);
      }
      const results = await Promise.all(answers);
      assert.deepEqual(results.map(({ status }) => status), Array(4).fill("ok"));
      await until(() => results.every(({ id }) => client.body(id)));

      // Within one epoch, the count of messages must hold again.
      const sender = await MODES.snapshots(proxy.url, { role: "backend" });
      const told = heard(client, "message");
      client.on("message", () => told.length === 1 && proxy.cut());
      await sender.say("once", "all");
      await until(() => client.stats().resumes === 3);
      await sender.say("last", "all");
      sender.close();
      await until(() => told.length >= 2);
      assert.deepEqual(told.map(({ payload }) => new TextDecoder().decode(payload)), ["once", "last"]);
      assert.equal(client.stats().desyncs, 0);
    }));

  test(`${mode}: after a power cut the world goes back`, () =>
    withRestarts(mode, `${mode}-power`, async ({ client, restart, control }) => {
      await client.send(ball({ name: "kept" }));
      const { tick } = await (await control("pause")).json();
      const path = `${mode}-power/${readdirSync(`${mode}-power`)[0]}`;
      const { size } = statSync(path);
      await control("resume");
      await client.send(ball({ name: "lost", position: [5, 30, 0] }));
      await until(() => client.body("lost") && client.tick > tick + 10);
      await restart("SIGKILL", () => truncateSync(path, size));
      await until(() => client.tick === tick);
      assert.deepEqual([Boolean(client.body("kept")), client.body("lost")], [true, undefined]);
      await control("resume");
      const { id } = await client.send(ball({ position: [5, 30, 0] }));
      await until(() => client.body(id));
      assert.equal(client.stats().desyncs, 0);
    }));

  test(`${mode}: a member and a loan that a power cut undid are gone`, () =>
    withRestarts(mode, `${mode}-ghosts`, async ({ client, proxy, restart, control }) => {
      const backend = await MODES[mode](proxy.url, { role: "backend" });
      let ghost;
      try {
        const [kept, lost] = await Promise.all([0, 5].map((x) => backend.send(ball({ position: [x, 30, 0] }))));
        await backend.lend(kept.id, client.issuer, "input");
        await backend.lend(kept.id, backend.issuer, "input");
        await control("pause");
        const path = `${mode}-ghosts/${readdirSync(`${mode}-ghosts`)[0]}`;
        const { size } = statSync(path);
        await control("resume");
        ghost = await MODES.snapshots(proxy.url);
        await backend.lend(lost.id, client.issuer, "input");
        await until(() => client.loans.size === 2 && backend.members.size === 2);
        const [presences, loans] = [heard(backend, "member"), heard(client, "lent")];
        await restart("SIGKILL", () => truncateSync(path, size));
        await control("resume");
        await until(() => client.loans.size === 1 && backend.members.size === 1);
        for (const each of [client, backend]) assert.deepEqual([...each.loans], [[kept.id, "input"]]);
        assert.deepEqual(loans.filter(({ access }) => access === "none").map(({ body }) => body), [lost.id]);
        assert.deepEqual(presences.filter(({ presence }) => presence === "left").map(({ issuer }) => issuer), [ghost.issuer]);
      } finally {
        ghost?.close();
        backend.close();
      }
    }));
}
