// `tactus token` against the stock `jose` package, in both directions. Usage: node signing.mjs TACTUS
import assert from "node:assert/strict";
import { createPrivateKey, createPublicKey, generateKeyPairSync } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { jwtVerify, SignJWT, UnsecuredJWT } from "jose";

import { enterScratchFolder, tactus } from "../support/serving.mjs";

enterScratchFolder();
tactus(0, "token", "--new-secret", "secret");
tactus(0, "token", "--new-signing-key", "signer");
const secret = Buffer.from(readFileSync("secret", "utf8").trim());
const signer = createPrivateKey(readFileSync("signer"));
const now = Math.floor(Date.now() / 1000);
const claims = { room: "default", sub: "ada", exp: now + 600 };
const sign = (more, header = { alg: "HS256" }, key = secret) =>
  new SignJWT({ ...claims, ...more }).setProtectedHeader(header).sign(key);

function check(status, token, keys = "secret") {
  writeFileSync("token", `${token}\r\n`);
  return tactus(status, "token", "--key-file", keys, "--check", "token");
}

test("jose accepts what the command signs", async () => {
  tactus(0, "token", "--new-identity", "identity");
  const serverKey = createPublicKey(readFileSync("identity")).export({ format: "jwk" }).x;
  for (const [file, key] of [["secret", secret], ["signer", createPublicKey(readFileSync("signer.pub"))]]) {
    const flags = ["--player", 'å"da', "--grants", '{"max_force": 2.5}', "--identity", "identity.pub"];
    const { payload } = await jwtVerify(tactus(0, "token", "--key-file", file, ...flags), key);
    assert.deepEqual([payload.sub, payload.grants, payload.server_key], ['å"da', { max_force: 2.5 }, serverKey]);
  }
});

test("the command accepts what jose signs, from each form of key file", async () => {
  const token = await sign({}, { alg: "EdDSA", kid: "b" }, signer);
  const jwk = (key, kid) => ({ ...key.export({ format: "jwk" }), kid });
  const other = generateKeyPairSync("ed25519").publicKey;
  writeFileSync("set", JSON.stringify({ keys: [jwk(other, "a"), jwk(createPublicKey(signer), "b")] }));
  writeFileSync("der", createPublicKey(signer).export({ format: "der", type: "spki" }));
  writeFileSync("notepad", `\uFEFF${readFileSync("signer.pub", "utf8").replaceAll("\n", "\r\n")}`, "utf16le");
  for (const file of ["signer.pub", "signer", "set", "der", "notepad"]) assert.match(check(0, token, file), /"ada"/);
  check(0, await sign({ iss: "backend", aud: ["other", "tactus"], sub: 42 }));
  check(0, await sign({}, { alg: "HS256" }, readFileSync("secret")));
  assert.match(check(1, await sign({}, { alg: "EdDSA", kid: "a" }, signer), "set"), /signature is wrong/);
});

test("a bad token is refused with its cause", async () => {
  const [header, , signature] = (await sign({})).split(".");
  const [, promoted] = (await sign({ grants: { role: "backend" } })).split(".");
  for (const [token, cause] of [
    [`${header}.${promoted}.${signature}`, /signature is wrong/],
    [`${header}.${promoted}.`, /signature is wrong/],
    [new UnsecuredJWT(claims).encode(), /"alg" is "none"/],
    [await sign({}, { alg: "HS512" }), /"alg"/],
    [await sign({ exp: now - 1 }), /expired/],
    [await sign({ exp: undefined }), /exp/],
    [await sign({ exp: Date.now() }), /not milliseconds/],
    [await sign({ nbf: now + 500 }), /not valid for another/],
    [await sign({ aud: "billing" }), /"aud"/],
    [await sign({ grants: { max_forc: 1 } }), /did you mean "max_force"/],
    [await sign({ grants: { allow: ["lockstep"], view_radius: 5 } }), /whole world/],
  ]) assert.match(check(1, token), cause);
});

test("a public key is never taken for a secret", async () => {
  const token = await sign({}, { alg: "HS256" }, readFileSync("signer.pub"));
  assert.match(check(1, token, "signer.pub"), /no key for that/);
});

test("keys are private, long enough, and never overwritten", () => {
  assert.equal(statSync("signer").mode & 0o077, 0);
  assert.match(tactus(2, "token", "--new-secret", "secret"), /exists/);
  writeFileSync("short", "hunter2");
  assert.match(tactus(2, "token", "--key-file", "short"), /32 to 1024 bytes/);
  assert.match(tactus(2, "token", "--key-file", "signer.pub"), /private/);
});
