// The stock `ws` package against the real server. Usage: node websocket.mjs TACTUS
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import net from "node:net";
import { test } from "node:test";

import { encode } from "@msgpack/msgpack";

import { enterScratchFolder, makeCertificate, tactus, until, WebClient, withServer } from "../support/serving.mjs";

enterScratchFolder();
const ball = { op: "spawn", name: "kite", position: [0, 30, 0], shapes: [{ type: "sphere", radius: 0.5 }] };
const refused = (url, options) => assert.rejects(WebClient.open(url, options), /403/);
const welcomed = async (url, options, fields) =>
  assert.equal((await WebClient.join(url, fields, options)).reply.type, "welcome");

test("it prints each address, and binds only the one that it was given", () =>
  withServer([], async ({ tcp, udp, web }) => {
    assert.equal(udp, tcp.replace("tcp", "udp"));
    assert.match(web, /^ws:\/\/127\.0\.0\.1:\d+$/);
    await assert.rejects(once(net.connect(new URL(web).port, "127.0.0.2"), "connect"), /ECONNREFUSED/);
    const taken = tactus(2, "serve", "--port", "0", "--web-port", new URL(web).port);
    assert.match(taken, /in use.*--web-port/);
  }));

test("large messages pass both ways, in fragments too", () =>
  withServer([], async ({ web }) => {
    const backend = await WebClient.join(web, { role: "backend" });
    const spawn = (_, i) => ({ ...ball, name: `b${i}`, type: "static", position: [i, 50, 0] });
    const bytes = encode({ type: "command", command: { op: "batch", commands: Array.from({ length: 1000 }, spawn) } });
    backend.socket.send(bytes.subarray(0, 1000), { fin: false });
    backend.socket.ping();
    backend.socket.send(bytes.subarray(1000));
    assert.equal((await backend.next("answer")).status, "ok");
    const { bodies } = await (await WebClient.join(web)).next("snapshot");
    assert.equal(bodies.filter(({ name }) => /^b\d+$/.test(name)).length, 1000);
  }));

test("a text message, or one past the limit, gets a goodbye and a close", () =>
  withServer([], async ({ web }) => {
    for (const [message, cause] of [["hello", /binary/], [Buffer.alloc(4097), /4096/]]) {
      const client = await WebClient.open(web);
      const closed = once(client.socket, "close");
      client.socket.send(message);
      assert.match(JSON.stringify(await client.next("goodbye")), cause);
      await closed;
    }
  }));

test("a connection that never finishes its request is closed", () =>
  withServer(["--handshake-timeout", "100"], async ({ web }) => {
    const socket = net.connect(new URL(web).port, "127.0.0.1").resume();
    socket.write("GET / HTTP/1.1\r\n");
    await once(socket, "close");
  }));

test("a keyless server turns away other hosts and pages", () =>
  withServer(["--no-viewer"], async ({ web }) => {
    for (const origin of ["https://game.example", "http://localhost.game.example", "null"]) await refused(web, { origin });
    await refused(web, { headers: { Host: "rebound.example" } });
    await welcomed(web, { origin: "http://localhost:5173" });
    const page = await fetch(web.replace("ws", "http"));
    assert.deepEqual([page.status, page.headers.get("content-type")], [426, "text/plain; charset=utf-8"]);
  }));

test("the lists of hosts and origins let in only what they name", () =>
  withServer(["--allow-origins", "https://game.example", "--allow-hosts", "play.example"], async ({ web }) => {
    await welcomed(web, { origin: "https://game.example", headers: { Host: "play.example:7778" } });
    await welcomed(web, { origin: "http://play.example:7778", headers: { Host: "play.example:7778" } });
    for (const origin of ["http://play.example:8080", "http://game.example", "https://game.example:8443"]) await refused(web, { origin });
    assert.match(tactus(2, "serve", "--port", "0", "--allow-origins", "game.example"), /--allow-origins/);
  }));

test("with a key, any page may try", async () => {
  writeFileSync("key.txt", "\uFEFFopen sesame\r\n");
  await withServer(["--key-file", "key.txt"], async ({ web }) => {
    await welcomed(web, { origin: "https://game.example" }, { key: "open sesame" });
    assert.equal((await WebClient.join(web)).reply.reason, "forbidden");
  });
});

test("TLS serves, and takes a renewed certificate only once its key has come too", async () => {
  const [first, second] = ["first", "second"].map((name) => makeCertificate(name));
  assert.match(tactus(2, "serve", "--port", "0", "--tls-certificate", "first.pem", "--tls-key", "second.key"), /key/);
  await withServer(["--tls-certificate", "first.pem", "--tls-key", "first.key"], async (server) => {
    assert.match(server.web, /^wss:/);
    const player = await WebClient.join(server.web, {}, { ca: first.ca });
    writeFileSync("first.pem", second.ca);
    await until(() => server.log.includes("warning"));
    await welcomed(server.web, { ca: first.ca });
    writeFileSync("first.key", second.key);
    await until(() => WebClient.open(server.web, { ca: second.ca }).catch(() => false));
    assert.equal((await player.run(ball)).status, "ok");
  });
});
