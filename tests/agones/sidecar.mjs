// The real server beside a mock of the Agones sidecar.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { WebClient, program, root, tactus, until } from "../support/serving.mjs";
import { Sidecar } from "./mock.mjs";

async function serve(context, sidecar, ...words) {
  const env = { ...process.env, TACTUS_KEY: "", AGONES_SDK_HTTP_PORT: await sidecar.listen() };
  const child = spawn(program, ["serve", "--port", "0", "--agones", ...words], { env });
  const server = { child, log: "", exited: once(child, "close") };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (server.log += text));
  context.after(() => (child.kill("SIGKILL"), sidecar.close()));
  await until(() => /ws:\S+\n/.test(server.log));
  server.join = () => WebClient.join(/ws:\S+/.exec(server.log)[0], { mode: "snapshots" });
  return server;
}

describe("Agones", { concurrency: true }, () => {
  test("a server outlasts a late and faulty sidecar, and is then ready", async (context) => {
    const sidecar = new Sidecar();
    sidecar.isAway = true;
    sidecar.faults = [
      (response) => response.writeHead(503).end('{"message": "not\\nyet"}'),
      (response) => response.socket.end("nonsense"),
      (response) => response.end('{"status": {"counters": {"rooms": {"capacity": "-1"}}}}'),
      (response) => response.end(" ".repeat(3 << 20)),
    ];
    const server = await serve(context, sidecar, "--no-default-room", "--max-rooms", "4");
    await until(() => server.log.includes("Agones will be asked again"));
    sidecar.isAway = false;
    await until(() => sidecar.state === "Ready" && sidecar.counter.capacity === 4);
    assert.match(server.log, /the reply is 503: not\\\w+yet/);
    assert.match(server.log, /not HTTP[^]*capacity: expected a count[^]*no buffer space/);
    assert.equal(sidecar.count("POST /ready"), 1);
  });

  test("pings go on while a call hangs, and stop while the loop does", async (context) => {
    const sidecar = new Sidecar();
    sidecar.faults = [() => {}];
    const server = await serve(context, sidecar);
    await until(() => server.log.includes("timed out"));
    assert.ok(sidecar.count("POST /health") >= 2);
    server.child.kill("SIGSTOP");
    const before = sidecar.count("POST /health");
    await sleep(1200);
    assert.ok(sidecar.count("POST /health") <= before + 1);
    server.child.kill("SIGCONT");
    await until(() => sidecar.count("POST /health") > before + 1 && sidecar.state === "Ready");
  });

  test("a match with no allocation is claimed and counted, and its end shuts the server down", async (context) => {
    const sidecar = new Sidecar();
    const server = await serve(context, sidecar, "--agones-wait", "100", "--silence-timeout", "600000");
    const player = await server.join();
    await until(() => sidecar.state === "Allocated" && sidecar.counter.count === 1);
    player.socket.terminate();
    assert.deepEqual(await server.exited, [0, null]);
    assert.deepEqual([sidecar.state, sidecar.counter], ["Shutdown", { count: 0, capacity: 0 }]);
  });

  test("a room that closes frees its place, and not that of a room still to come", async (context) => {
    const sidecar = new Sidecar();
    const server = await serve(context, sidecar, "--no-default-room", "--agones-wait", "600000");
    await until(() => sidecar.state === "Ready");
    const room = `${/http:\S+\/v1/.exec(server.log)[0]}/rooms/first`;
    sidecar.allocate();
    sidecar.allocate();
    assert.equal((await fetch(room, { method: "PUT" })).status, 201);
    assert.ok((await fetch(room, { method: "DELETE" })).ok);
    await until(() => sidecar.counter.count < 2);
    const rounds = sidecar.count("GET /gameserver");
    await until(() => sidecar.count("GET /gameserver") > rounds + 2);
    assert.equal(sidecar.counter.count, 1);
  });

  for (const hasCounter of [true, false]) {
    test(`an allocation that nobody takes up is given back, ${hasCounter ? "with a" : "with no"} counter`, async (context) => {
      const sidecar = new Sidecar();
      if (!hasCounter) sidecar.counter = undefined;
      const server = await serve(context, sidecar, "--agones-wait", "100", "--agones-when-empty", "ready");
      await until(() => sidecar.state === "Ready");
      sidecar.allocate();
      await until(() => sidecar.state === "Ready" && sidecar.counter?.capacity !== 0);
      assert.deepEqual(sidecar.counter, hasCounter ? { count: 0, capacity: 10 } : undefined);
      assert.equal(server.log.includes("no counter"), !hasCounter);
    });
  }

  test("a server that drains offers no place, and says when it has stopped", async (context) => {
    const sidecar = new Sidecar();
    const server = await serve(context, sidecar, "--drain-timeout", "600000", "--silence-timeout", "600000");
    await until(() => sidecar.state === "Ready");
    sidecar.allocate();
    const player = await server.join();
    server.child.kill("SIGTERM");
    await until(() => sidecar.counter.capacity === 1);
    assert.equal(sidecar.state, "Allocated");
    player.socket.terminate();
    assert.deepEqual(await server.exited, [0, null]);
    assert.equal(sidecar.state, "Shutdown");
  });

  test("a server stops even if its sidecar has gone", async (context) => {
    const sidecar = new Sidecar();
    sidecar.isAway = true;
    const server = await serve(context, sidecar, "--ticks", "1");
    assert.deepEqual(await server.exited, [0, null]);
    assert.match(server.log, /Agones was not told of the stop/);
  });

  test("the server knows every setting that the chart gives it", () => {
    const template = readFileSync(`${root}deploy/helm/tactus/templates/_helpers.tpl`, "utf8");
    const names = new Set(template.match(/(?<=")[a-z_]+(?=" )/g));
    for (const value of ["tls", "json"]) names.delete(value);
    assert.ok(names.has("agones_wait") && names.has("tls_key"));
    const help = tactus(0, "serve", "--help");
    for (const name of names) assert.match(help, new RegExp(`^  --${name.replaceAll("_", "-")} `, "m"));
  });
});
