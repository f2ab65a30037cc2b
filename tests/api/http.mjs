// HTTP as clients really speak it, on bare sockets.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";

import { until } from "../support/serving.mjs";
import { Server } from "./server.mjs";

function dial(server) {
  const socket = connect(Number(server.url.port), server.url.hostname).setNoDelay();
  const line = { socket, text: "", closed: new Promise((resolve) => socket.on("close", resolve)) };
  socket.on("data", (piece) => (line.text += piece)).on("error", () => {});
  line.statuses = () => [...line.text.matchAll(/^HTTP\/1\.\d (\d+)/gm)].map(([, status]) => Number(status));
  line.say = async (text) => {
    const before = line.statuses().length;
    socket.write(text);
    while (line.statuses().length === before) await once(socket, "data");
    return line.statuses().at(-1);
  };
  return line;
}

const head = (request, ...headers) => [`${request} HTTP/1.1`, "Host: localhost", ...headers, "", ""].join("\r\n");
const withBody = (request, body) => head(request, `Content-Length: ${body.length}`) + body;

test("one connection serves request after request, with and without bodies", async (t) => {
  const line = dial(await Server.start(t));
  assert.equal(await line.say(withBody("PUT /v1/rooms/a", '{"paused": true}')), 201);
  assert.equal(await line.say(head("HEAD /v1/rooms/a/bodies")), 200);
  assert.equal(await line.say(withBody("POST /v1/rooms/a/step", "{")), 400);
  assert.equal(await line.say(withBody("POST /v1/rooms/a/pause", "")), 200);
  assert.equal(await line.say(withBody("PUT /v1/rooms/b", "")), 201);
  assert.equal(await line.say(head("GET /healthz", "Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")), 200);
  assert.equal(await line.say(head("PUT /v1/rooms/c", "Content-Length: 2", "Expect: 100-continue")), 100);
  assert.equal(await line.say("{}"), 201);
  assert.equal(await line.say(head("POST /v1/rooms/a/resume")), 200);
  await line.closed;
  assert.doesNotMatch(line.text, /"bodies"/);
});

test("a chunked body is read, limited and checked", async (t) => {
  const server = await Server.start(t, ["--max-api-body", "1KiB"]);
  const send = (chunks) => dial(server).say(head("PUT /v1/rooms/a", "Transfer-Encoding: chunked") + chunks);
  for (const bad of ["x\r\n", "\r\n", "2\n{}\r\n", "1\r\n{}\r\n", `${"f".repeat(16)}\r\n`]) assert.equal(await send(bad), 400);
  assert.equal(await send(`400\r\n${" ".repeat(1024)}\r\n1\r\n `), 413);
  assert.equal(await send('A;note=1\r\n{"paused":\r\n5\r\ntrue}\r\n0\r\nTrailer: 1\r\n\r\n'), 201);
  assert.equal((await server.expect(200, "PUT a", { paused: true }, { headers: { "Transfer-Encoding": "chunked" } })).paused, true);
});

test("doubtful framing is refused, and a refusal reaches a caller who is still sending", async (t) => {
  const server = await Server.start(t, ["--max-api-body", "1KiB"]);
  for (const headers of [["Content-Length: -1"], ["Content-Length: 2x"], ["Content-Length: 2", "Content-Length: 3"], [`Content-Length: ${"9".repeat(40)}`], ["Content-Length: 2", "Transfer-Encoding: chunked"], ["Transfer-Encoding: gzip"]])
    assert.equal(await dial(server).say(`${head("PUT /v1/rooms/a", ...headers)}{}`), 400, headers.join());
  assert.equal(await dial(server).say(head("PUT /v1/rooms/a", "Content-Length: 1025", "Expect: 100-continue")), 413);
  await server.expect(413, "PUT a", Buffer.alloc(8 << 20));
  await server.expect(404, "GET a");
});

test("a caller who hangs up owing a body is let go, however that was framed", { timeout: 20_000 }, async (t) => {
  const server = await Server.start(t, ["--handshake-timeout", "60000"]);
  const chunked = "Transfer-Encoding: chunked";
  const framings = [["Content-Length: 10"], ["Content-Length: -1"], ["Content-Length: 10b"], [`Content-Length: 10${"b".repeat(40)}`], [`Content-Length: ${"9".repeat(40)}`], [chunked], [chunked, "Content-Length: 0"], [chunked, "Content-Length: 10"]];
  for (const method of ["GET", "HEAD", "DELETE", "OPTIONS", "POST", "PUT", "PATCH"])
    for (const headers of framings) {
      const line = dial(server);
      await line.say(head(`${method} /v1/none`, ...headers));
      line.socket.end();
      await line.closed;
    }
  await server.expect(404, "GET a");
});

test("a pipelined request or an unknown upgrade ends the connection, and does nothing", async (t) => {
  const server = await Server.start(t);
  const pipelined = dial(server);
  pipelined.socket.write(head("GET /healthz") + withBody("PUT /v1/rooms/a", "{}"));
  await pipelined.closed;
  assert.deepEqual(pipelined.statuses(), [200]);
  const upgrading = dial(server);
  await upgrading.say(head("GET /healthz"));
  assert.equal(await upgrading.say(head("PUT /v1/rooms/a", "Upgrade: other")), 403);
  await upgrading.closed;
  await server.expect(404, "GET a");
});

test("a caller who stalls is cut off, and half a body does nothing", async (t) => {
  const server = await Server.start(t, ["--handshake-timeout", "300"]);
  const lines = ["", "GET /hea", `${head("PUT /v1/rooms/a", "Content-Length: 3")}{}`].map((text) => {
    const line = dial(server);
    line.socket.write(text);
    return line.closed;
  });
  await Promise.all(lines);
  await until(() => server.expect(404, "GET a").catch(() => false));
});
