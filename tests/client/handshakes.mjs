// How the C client opens a WebSocket, TLS and a session, against servers that misbehave. Usage: node handshakes.mjs TACTUS
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import net from "node:net";
import { test } from "node:test";

import { enterScratchFolder, makeCertificate, withServer } from "../support/serving.mjs";

enterScratchFolder();

/** Gives what one bot printed, whether or not it got in. */
function bot(url, { trusts = "none.pem", flags = [] } = {}) {
  const env = { SSL_CERT_FILE: trusts, SSL_CERT_DIR: "none" };
  const words = ["bots", url, "--count", "1", "--seconds", "0.3", "--json", ...flags];
  return new Promise((resolve) =>
    execFile(process.argv[2], words, { env, timeout: 120000 }, (failure, out, errors) => resolve(failure ? errors : out)),
  );
}

const played = (printed) => assert.match(printed, /"disconnects": ?0/);

async function withListener(handle, use) {
  const listener = net.createServer((socket) => handle(socket.on("error", () => socket.destroy())));
  await once(listener.listen(0, "127.0.0.1"), "listening");
  await use(`127.0.0.1:${listener.address().port}`).finally(() => listener.close());
}

test("wss:// plays only with a server whose certificate is trusted and names it", async () => {
  makeCertificate("address", "IP:127.0.0.1");
  makeCertificate("name", "DNS:localhost");
  const serving = (name) => ["--tls-certificate", `${name}.pem`, "--tls-key", `${name}.key`];
  await withServer(serving("address"), async (server) => {
    const { web } = server;
    assert.match(await bot(web), /not trusted: self-signed/);
    assert.match(await bot(web, { trusts: "name.pem" }), /not trusted/);
    assert.match(await bot(web.replace("127.0.0.1", "localhost"), { trusts: "address.pem" }), /hostname mismatch/);
    assert.doesNotMatch(server.log, /joined/);
    played(await bot(web, { trusts: "address.pem", flags: ["--round-trip", "40", "--loss", "10"] }));
  });
  await withServer(serving("name"), async ({ web }) => {
    assert.match(await bot(web, { trusts: "name.pem" }), /IP address mismatch/);
    played(await bot(web.replace("127.0.0.1", "localhost"), { trusts: "name.pem" }));
  });
  await withListener(
    (socket) => socket.end("HTTP/1.1 400 Bad Request\r\n\r\n").resume(),
    async (place) => assert.match(await bot(`wss://${place}`), /is this a wss:\/\/ port/),
  );
});

test("a reply that is no WebSocket handshake is refused, and a sound one in any spelling is not", async () => {
  const upgrade = "HTTP/1.1 101 OK\r\nUPGRADE:WebSocket\r\nconnection: keep-alive, Upgrade \r\n";
  const replies = [
    [(accept) => `${upgrade}sec-websocket-accept:\t${accept}\r\n`, /without a goodbye/],
    [(accept) => `${upgrade}Sec-WebSocket-Accept: ${accept.toLowerCase()}\r\n`, /wrong Sec-WebSocket-Accept/],
    [() => upgrade, /wrong Sec-WebSocket-Accept/],
    [(accept) => `HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: ${accept}\r\n`, /lacks "Upgrade/],
    [(accept) => `${upgrade}Sec-WebSocket-Accept: ${accept}\r\nSec-WebSocket-Extensions: x\r\n`, /extension/],
    [() => "HTTP/1.1 1010 \x1b[2J\r\n", /refused a WebSocket with "HTTP\/1.1 1010 \\/],
  ];
  for (const [reply, cause] of replies) {
    const answer = (socket) =>
      socket.once("data", (request) => {
        const key = /Key: (\S+)/.exec(request)[1];
        const accept = createHash("sha1").update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest("base64");
        socket.end(`${reply(accept)}\r\n`);
      });
    await withListener(answer, async (place) => assert.match(await bot(`ws://${place}`), cause));
  }
});

test("a join whose welcome is lost gets in on the same token, and a server that never answers is given up", async () => {
  writeFileSync("secret", "thirty-two bytes of secret or more");
  await withServer(["--token-keys", "secret"], async (server) => {
    let connections = 0;
    const loseFirstWelcome = (near) => {
      const far = net.connect(new URL(server.tcp).port, "127.0.0.1").on("error", () => near.destroy());
      near.pipe(far);
      if (connections++ > 0) far.pipe(near);
      else far.once("data", () => [near, far].forEach((socket) => socket.destroy()));
    };
    await withListener(loseFirstWelcome, async (place) => played(await bot(place, { flags: ["--token-key", "secret"] })));
    assert.deepEqual([connections, server.log.match(/joined|resumed/g)], [2, ["joined", "resumed"]]);
  });
  let joins = 0;
  await withListener(
    (socket) => socket.once("data", () => socket.end(() => joins++)),
    async (place) => assert.match(await bot(place), /without a goodbye/),
  );
  assert.equal(joins, 3);
});
