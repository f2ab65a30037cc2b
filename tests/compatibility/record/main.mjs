// Usage: node main.mjs TACTUS CENSUS
// Records the files of tests/fixtures/format1, all but the scene, and the lists and header of release-1.0/.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { copyFileSync, writeFileSync } from "node:fs";

import { encode } from "@msgpack/msgpack";
import { SignJWT } from "jose";

import { enterScratchFolder, program, tactus } from "../../support/serving.mjs";
import { joinHeaders } from "../declarations.mjs";
import { fixture, frozen, PARTS } from "../frozen.mjs";
import { listNames, listSymbols, listTables } from "../lists.mjs";

const writeLines = (path, lines) => writeFileSync(path, `${lines.join("\n")}\n`);

async function recordTokens() {
  const secret = Buffer.from("a secret for the tests of Tactus, and nothing else");
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const keys = [{ kid: "pair", ...publicKey.export({ format: "jwk" }) }, { kid: "secret", kty: "oct", k: secret.toString("base64url") }];
  writeLines(fixture("token-keys.json"), [JSON.stringify({ keys })]);

  const region = { min: [-50, 0, -50], max: [50, 9, 50] };
  const bounds = { max_force: 10, max_torque: 11, max_impulse: 12, max_speed: 13, max_mass: 14, max_reach: 2, spawn_region: region };
  const limits = { command_rate: 500, command_burst: 600, max_bodies: 4 };
  const sign = (sub, claims, header = { alg: "EdDSA", kid: "pair" }) =>
    new SignJWT({ room: "everything", sub, jti: sub, aud: "tactus", iat: 1e9, nbf: 1e9, exp: 2 ** 33, ...claims })
      .setProtectedHeader(header)
      .sign(header.alg === "HS256" ? secret : privateKey);
  writeLines(fixture("tokens.txt"), [
    await sign("ada", { grants: { role: "player", allow: [], ops: ["spawn", "despawn", "apply_impulse", "set_input"], ...bounds, ...limits } }),
    await sign("bob", { room: "*", grants: { allow: ["lockstep", "teleport", "scenery", "meshes", "definitions", "world", "messages", "media"] } }, { alg: "HS256", kid: "secret" }),
    await sign("cyd", { server_key: Buffer.alloc(32, 9).toString("base64url"), grants: { role: "spectator", view_radius: 5, view_region: region } }),
  ]);
}

function recordRun(ticks) {
  const state = JSON.parse(tactus(0, "run", fixture("everything.json"), "--ticks", ticks, "--json", "--record", "run.replay"));
  delete state.ms_per_tick;
  writeLines(fixture("everything.state.json"), [JSON.stringify(state).replaceAll('{"id"', '\n{"id"')]);
  for (const [name, tick] of [["opening.world", "0"], ["everything.world", ticks]])
    writeFileSync(fixture(name), execFileSync(program, ["inspect", "run.replay", "--tick", tick, "--world"]));
}

assert.match(tactus(0, "--version"), /^tactus 1\.0\.0,/, "only release 1.0.0 records its files");
enterScratchFolder();
writeLines(frozen("tables.txt"), listTables());
writeLines(frozen("symbols.txt"), listSymbols());
writeFileSync(frozen("tactus.h"), joinHeaders());
await recordTokens();

// These read the tables as they load.
const { Match, replaysIn, serve } = await import("../match.mjs");
const { LAST_TICK, play } = await import("./script.mjs");
const endings = [];
const owner = { after: (end) => endings.push(end) };
try {
  recordRun(String(LAST_TICK));
  const match = await Match.start(owner);
  writeLines(fixture("everything.receipt"), [await play(match)]);
  writeFileSync(fixture("everything.transcript"), encode(match.transcript));
  writeLines(frozen("names.txt"), await listNames(match.server));
  await match.server.stop();

  const again = await serve(owner, match.folder);
  await again.expect(200, "POST everything/step", { tick: LAST_TICK + 2 });
  await again.expect(200, "DELETE everything");
  replaysIn(match.folder).forEach((path, index) => copyFileSync(path, PARTS[index]));
  copyFileSync(`${match.folder}/signing.pub`, fixture("signing.pub"));
} finally {
  for (const end of endings) await end();
}
