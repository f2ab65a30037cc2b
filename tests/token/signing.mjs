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
    [await sign({ grants: { role: "backend", max_force: 1 } }), /max_force: does not bind a backend/],
    [await sign({ grants: { ops: ["spawn", "despwan"] } }), /ops\[1\].*did you mean "despawn"/],
    [await sign({ grants: { command_rate: 0 } }), /command_rate/],
    [await sign({ grants: { max_bodies: -1 } }), /max_bodies/],
    [await sign({ grants: { spawn_region: { min: [0, 0], max: [1, 1, 1] } } }), /spawn_region.min/],
    [await sign({ grants: { view_region: { min: [0, 2, 0], max: [1, 1, 1] } } }), /must not be past "max"/],
    [await sign({ sub: "a".repeat(500) }), /sub: must be 1 to/],
    [await sign({}, { alg: "HS256", crit: ["b64"], b64: true }), /"crit"/],
    [await sign({}, { alg: "HS256", kid: 7 }), /"kid" is not text/],
    [`${header}.${promoted}`, /three parts/],
    [`W10.${promoted}.${signature}`, /header is not a JSON object/],
  ]) assert.match(check(1, token), cause);
});

test("a public key is never taken for a secret", async () => {
  const token = await sign({}, { alg: "HS256" }, readFileSync("signer.pub"));
  assert.match(check(1, token, "signer.pub"), /no key for that/);
});

test("nor is one in a form that cannot be read", () => {
  const pem = readFileSync("signer.pub", "utf8");
  const jwk = createPublicKey(pem).export({ format: "jwk" });
  const other = generateKeyPairSync("ec", { namedCurve: "P-256" }).publicKey;
  for (const [content, cause] of [
    ["", /is empty/],
    [pem.split("\n")[1], /without its -----BEGIN/],
    [pem.slice(0, pem.indexOf("-----END")), /cut short/],
    [pem.replace("MCow", "MC!w"), /not base64/],
    [Buffer.concat([Buffer.from([0xff]), Buffer.from(pem)]), /not UTF-8/],
    [pem.replaceAll("PUBLIC KEY", "CERTIFICATE"), /holds a certificate/],
    [signer.export({ format: "pem", type: "pkcs8", cipher: "aes-128-cbc", passphrase: "hush" }), /is encrypted/],
    [other.export({ format: "pem", type: "spki" }), /neither Ed25519 nor X25519/],
    [`ssh-ed25519 ${jwk.x} ada`, /SSH key/],
    [JSON.stringify(JSON.stringify(jwk)), /something before it/],
    [JSON.stringify(jwk).slice(0, -1), /not valid JSON/],
    [JSON.stringify(other.export({ format: "jwk" })), /expected a JWK for signatures/],
    [JSON.stringify({ keys: [jwk, { ...jwk, x: "AAAA" }] }), /keys\[1\]\.x: expected 32 bytes/],
  ]) {
    writeFileSync("unfit", content);
    assert.match(check(2, "a.b.c", "unfit"), cause);
  }
});

test("a token that names a key is checked with that one alone", async () => {
  const keys = ["a", "b"].map((kid) => ({ kty: "oct", kid, k: Buffer.from(kid.repeat(32)).toString("base64url") }));
  writeFileSync("secrets", JSON.stringify({ keys }));
  const named = (kid) => sign({}, { alg: "HS256", kid }, Buffer.from("b".repeat(32)));
  check(0, await named("b"), "secrets");
  assert.match(check(1, await named("a"), "secrets"), /signature is wrong/);
  assert.match(check(1, await named("c"), "secrets"), /"c", which is not known/);
});

test("keys are private, long enough, and never overwritten", () => {
  assert.equal(statSync("signer").mode & 0o077, 0);
  assert.match(tactus(2, "token", "--new-secret", "secret"), /exists/);
  writeFileSync("short", "hunter2");
  assert.match(tactus(2, "token", "--key-file", "short"), /32 to 1024 bytes/);
  assert.match(tactus(2, "token", "--key-file", "signer.pub"), /private/);
});
