// Who gets into a server that takes tokens. Usage: node admission.mjs TACTUS
import assert from "node:assert/strict";
import { randomBytes, randomUUID } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { SignJWT, UnsecuredJWT } from "jose";

import { enterScratchFolder, until, WebClient, withServer } from "../support/serving.mjs";

enterScratchFolder();
const [secret, nextSecret] = [1, 2].map(() => Buffer.from(randomBytes(32).toString("hex")));
writeFileSync("secret", secret);
const now = () => Math.floor(Date.now() / 1000);
const claims = () => ({ room: "default", sub: "ada", jti: randomUUID(), iat: now(), exp: now() + 600 });
const sign = (more = {}, key = secret) => new SignJWT({ ...claims(), ...more }).setProtectedHeader({ alg: "HS256" }).sign(key);
const reply = async ({ web }, token, fields = {}) => (await WebClient.join(web, { token: await token, ...fields })).reply;
const admitted = async (...join) => assert.equal((await reply(...join)).type, "welcome");

async function refused(cause, ...join) {
  const goodbye = await reply(...join);
  assert.equal(goodbye.type, "goodbye");
  assert.match(JSON.stringify(goodbye), cause);
}

test("forged, expired, replayed, misdirected and unsigned tokens get nobody in", () =>
  withServer(["--token-keys", "secret"], async (server) => {
    await refused(/signature is wrong/, server, sign({}, nextSecret));
    await refused(/expired/, server, sign({ exp: 1 }));
    await refused(/none/, server, new UnsecuredJWT(claims()).encode());
    await refused(/for the room/, server, sign({ room: "other" }), { room: "default" });
    await refused(/other/, server, sign({ room: "other" }));
    await refused(/another server/, server, sign({ server_key: randomBytes(32).toString("base64url") }));
    await refused(/backend role/, server, sign(), { role: "backend" });
    await refused(/needs a token/, server, null);
    assert.doesNotMatch(server.log, /joined/);

    await admitted(server, sign({ jti: "once" }), { name: "impostor" });
    await refused(/has been used/, server, sign({ jti: "once", sub: "bob" }));
    const nameless = await sign({ jti: undefined });
    await admitted(server, nameless);
    await refused(/has been used/, server, nameless);
    await until(() => server.log.includes('as "ada"'));
    assert.doesNotMatch(server.log, /impostor/);
  }));

test("a token's role and grants bind its bearer", () =>
  withServer(["--token-keys", "secret"], async (server) => {
    assert.equal((await reply(server, sign({ grants: { role: "backend" } }))).role, "backend");
    assert.equal((await reply(server, sign({ grants: { role: "spectator" } }))).role, "spectator");
    const grants = { max_impulse: 10, ops: ["spawn", "apply_impulse"] };
    const player = await WebClient.join(server.web, { token: await sign({ grants }) });
    const { id } = await player.run({ op: "spawn", position: [0, 30, 0], shapes: [{ type: "sphere", radius: 0.5 }] });
    assert.equal((await player.run({ op: "apply_impulse", body: id, impulse: [6, 8, 0] })).status, "ok");
    assert.equal((await player.run({ op: "apply_impulse", body: id, impulse: [8, 8, 0] })).status, "forbidden");
    assert.equal((await player.run({ op: "despawn", body: id })).status, "forbidden");
  }));

test("keys rotate while it runs, and a broken file changes nothing", async () => {
  mkdirSync("keys");
  writeFileSync("keys/old", secret);
  await withServer(["--token-keys", "keys"], async (server) => {
    writeFileSync("keys/new", "{ half");
    await until(() => server.log.includes("stay as they were"));
    await admitted(server, sign());
    writeFileSync("keys/new", nextSecret);
    rmSync("keys/old");
    await until(async () => (await reply(server, sign())).type === "goodbye");
    await admitted(server, sign({}, nextSecret));
  });
});

test("a restart lets no used token in again", async () => {
  const flags = ["--token-keys", "secret", "--spent-tokens", "spent"];
  const token = await sign({ iat: undefined });
  await withServer(flags, (server) => admitted(server, token));
  await withServer(flags, (server) => refused(/has been used/, server, token));
});

test("nor does one that has no file, however soon it comes", async () => {
  let token;
  await withServer(["--token-keys", "secret"], async (server) => admitted(server, (token = await sign())));
  await withServer(["--token-keys", "secret"], async (server) => {
    await refused(/older than this run/, server, token);
    await refused(/has no .*iat.*--spent-tokens/, server, sign({ iat: undefined }));
    await refused(/not valid for another/, server, sign({ iat: now() + 300 }));
    await admitted(server, sign());
  });
});

test("a full memory of tokens forgets none, and a full room spends none", async () => {
  await withServer(["--token-keys", "secret", "--max-spent-tokens", "1"], async (server) => {
    await admitted(server, sign());
    await refused(/--max-spent-tokens/, server, sign());
  });
  await withServer(["--token-keys", "secret", "--max-room-clients", "1"], async (server) => {
    const first = await WebClient.join(server.web, { token: await sign() });
    const token = await sign();
    await refused(/full/, server, token);
    first.send({ type: "leave" });
    await until(async () => (await reply(server, token)).type === "welcome");
  });
});
