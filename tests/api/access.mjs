import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { makeCertificate, tactus, until, WebClient } from "../support/serving.mjs";
import { operations } from "./contract.mjs";
import { ball, Server, weightless } from "./server.mjs";

const isProbe = ({ path }) => path === "/healthz" || path === "/readyz";
const BODIES = { stepRoom: { tick: 1 }, submitCommand: { command: ball("b") }, query: { query: { type: "ray", origin: [0, 0, 0], direction: [1, 0, 0] } } };

function requestFor({ method, path }, name = "default") {
  return `${method} ${path.replace("{name}", name).replace("{issuer}", "2").replace("{file}", "latest")}`;
}

function keyed() {
  writeFileSync("backend.key", "the backend's key\r\n");
  writeFileSync("player.key", "the players' key");
  return ["--backend-key-file", "backend.key", "--key-file", "player.key"];
}

test("every route but the probes checks its caller before its body", async (t) => {
  const server = await Server.start(t, keyed());
  for (const operation of operations.filter((each) => !isProbe(each))) {
    const request = requestFor(operation) + (operation.security ? "?rooms=true" : "");
    for (const bearer of [undefined, "wrong", "the players' key"]) {
      const error = await server.expect(401, request, "x".repeat(5000), { bearer });
      assert.equal(error.field, "Authorization");
    }
  }
  await server.expect(200, "GET default", undefined, { headers: { Authorization: "bearer  the backend's key ", Host: "pod.example" } });
  for (const path of ["/healthz", "/readyz", "/metrics", "/openapi.json"]) await server.expect(200, `GET ${path}`);
  assert.doesNotMatch(server.log, /players' key/);
});

test("a server that has only the players' key lets nobody call", async (t) => {
  const server = await Server.start(t, keyed().slice(2), { bearer: "the players' key" });
  assert.match((await server.expect(401, "GET /v1/rooms")).message, /--backend-key-file/);
});

test("a server with no key refuses foreign hosts and origins, but for its probes", async (t) => {
  const server = await Server.start(t, ["--allow-hosts", "tactus.example"]);
  for (const operation of operations)
    for (const headers of [{ Host: "other.example" }, { Origin: "https://other.example" }])
      await server.expect(isProbe(operation) ? 200 : 403, requestFor(operation), undefined, { headers });
  await server.expect(200, "GET default", undefined, { headers: { Host: "tactus.example" } });
  assert.match(tactus(2, "serve", "--port", "0", "--api-bind", "0.0.0.0"), /no key.*--api-bind/);
  assert.match(tactus(2, "serve", "--port", "0", "--api-port", server.url.port), /in use.*--api-port/);
  assert.match(tactus(2, "serve", "--port", "0", "--no-api", "--api-port", "0"), /--api-port: cannot go with --no-api/);
  const page = await fetch(`${server.web.replace("ws:", "http:")}/metrics`);
  assert.doesNotMatch(await page.text(), /tactus_/);
});

test("a backend's token opens its room any number of times, until a join uses it up", async (t) => {
  tactus(0, "token", "--new-secret", "secret");
  const server = await Server.start(t, ["--token-keys", "secret"]);
  const sign = (room, grants) => ({ bearer: tactus(0, "token", "--key-file", "secret", "--room", room, "--grants", JSON.stringify(grants)) });
  const own = sign("own", { role: "backend" });
  await server.expect(201, "PUT own", {}, own);
  const names = async (caller) => (await server.expect(200, "GET /v1/rooms", undefined, caller)).rooms.map(({ name }) => name);
  assert.deepEqual(await names(own), ["own"]);
  assert.deepEqual(await names(sign("*", { role: "backend" })), ["default", "own"]);
  assert.doesNotMatch(String(await server.expect(200, "GET /metrics?rooms=true", undefined, own)), /default/);
  for (const operation of operations.filter(({ path }) => path.includes("{name}")))
    assert.match((await server.expect(403, requestFor(operation), undefined, own)).message, /for the room "own"/);
  await server.expect(403, "GET own", undefined, sign("own", {}));
  await server.expect(401, "GET own", undefined, { bearer: `${own.bearer.slice(0, -8)}AAAAAAAA` });

  const client = await WebClient.join(server.web, { token: own.bearer });
  assert.equal(client.reply.type, "welcome");
  assert.match((await server.expect(401, "GET own", undefined, own)).message, /has been used/);
});

test("every route limits its body, and names a bad query, name or room", async (t) => {
  const server = await Server.start(t, ["--max-api-body", "4KiB"]);
  for (const operation of operations) {
    assert.equal((await server.expect(413, requestFor(operation), " ".repeat(4097))).field, "body");
    await server.expect(400, requestFor(operation), undefined, { key: "k".repeat(256) });
    if (!isProbe(operation)) assert.match((await server.expect(400, `${requestFor(operation)}?colour=red`)).message, /colour/);
    if (operation.path.includes("{name}")) assert.equal((await server.expect(400, requestFor(operation, "a%22b"))).field, "name");
    if (operation.responses[404]) await server.expect(404, requestFor(operation, "absent"), BODIES[operation.operationId]);
  }
  await server.expect(201, "PUT fits", "{}".padEnd(4096));
});

test("a path takes only the methods that are described", async (t) => {
  const server = await Server.start(t);
  for (const { path } of operations) {
    const described = operations.filter((each) => each.path === path).map(({ method }) => method);
    const reply = await server.call("PATCH", requestFor({ path }).split(" ")[1]);
    assert.equal(reply.status, 405);
    assert.deepEqual(reply.headers.allow.split(", ").sort(), described.sort());
  }
  await server.expect(404, "GET /v2");
});

test("past its connections it tells callers to retry, and still passes its probes", async (t) => {
  const server = await Server.start(t, ["--max-api-connections", "1"]);
  const stream = await server.listen("default");
  for (const operation of operations) await server.expect(operation.security ? 200 : 503, requestFor(operation));
  stream.close();
  await until(async () => (await server.call("GET", "/v1")).status === 200);
});

test("it serves TLS, with a body of many records, beside wss://", async (t) => {
  const { ca } = makeCertificate("api", "IP:127.0.0.1,DNS:localhost");
  const server = await Server.start(t, ["--api-tls", "--tls-certificate", "api.pem", "--tls-key", "api.key"], { ca });
  assert.equal(server.url.protocol, "https:");
  const balls = Array.from({ length: 2000 }, (_, i) => ball(`ball ${i}`, { position: [2 * i, 0, 0] }));
  await server.expect(201, "PUT wide", { scene: weightless(...balls), paused: true });
  assert.equal((await server.expect(200, "GET wide/bodies")).bodies.length, 2000);
  assert.equal((await WebClient.join(server.web, {}, { ca, servername: "localhost" })).reply.type, "welcome");
});
