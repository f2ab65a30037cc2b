import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { tactus } from "../support/serving.mjs";
import { newFolder, Server } from "./server.mjs";

function verify(bytes) {
  writeFileSync("downloaded.replay", bytes);
  return JSON.parse(tactus(0, "verify", "--json", "downloaded.replay"));
}

test("every part can be had, while it is written and after the room has closed", async (t) => {
  const folder = newFolder();
  const server = await Server.start(t, ["--record", folder, "--rotate-seconds", "10"]);
  await server.expect(201, "PUT a");
  for (let times = 0; times < 3; times++) {
    const { tick } = await server.expect(200, "GET a");
    assert.ok(verify(await server.expect(200, "GET a/replays/latest")).last_tick >= tick);
  }
  const start = (await server.expect(200, "POST a/pause")).tick;
  for (let tick = start + 1; (await server.expect(200, "GET a/replays")).replays.length < 3; tick += 300) await server.expect(200, "POST a/step", { tick });
  const { replay, tick } = await server.expect(200, "DELETE a");
  const { replays } = await server.expect(200, "GET a/replays");
  assert.equal(replays.at(-1).file, replay);
  for (const { file, size, live } of replays) {
    const bytes = await server.expect(200, `GET a/replays/${file}`);
    assert.deepEqual([bytes, size, live], [readFileSync(`${folder}/${file}`), bytes.length, false]);
  }
  assert.equal(verify(await server.expect(200, "GET a/replays/latest")).last_tick, tick);
  assert.deepEqual((await server.expect(200, "GET default/replays")).replays.map(({ live }) => live), [true]);
});

test("a large file comes whole or in ranges, and nothing but the room's replays does", async (t) => {
  const folder = newFolder();
  const bytes = randomBytes(3_000_001);
  writeFileSync(`${folder}/old-20200101T000000Z.replay`, bytes);
  const server = await Server.start(t, ["--record", folder]);
  const path = "/v1/rooms/old/replays/old-20200101T000000Z.replay";
  assert.ok(bytes.equals(await server.expect(200, `GET ${path}`)));
  const ranged = (Range) => server.call("GET", path, undefined, { headers: { Range } });
  assert.ok(bytes.subarray(2_500_000).equals((await ranged("bytes=2500000-")).bytes));
  const part = await ranged("bytes=5-9");
  assert.deepEqual([part.status, part.headers["content-range"], part.bytes], [206, "bytes 5-9/3000001", bytes.subarray(5, 10)]);
  assert.equal((await ranged("bytes=3000001-")).status, 416);
  (await server.open("GET", path)).destroy();

  writeFileSync("secret.txt", "secret");
  writeFileSync(`${folder}/notes.txt`, "secret");
  symlinkSync("../secret.txt", `${folder}/old-20210101T000000Z.replay`);
  const { replay } = await server.expect(200, "GET default");
  for (const file of ["old-20210101T000000Z.replay", "notes.txt", "..%2Fsecret.txt", "..%5Csecret.txt", replay]) await server.expect(404, `GET old/replays/${file}`);
  assert.equal((await server.expect(200, "GET old/replays")).replays.length, 1);
});
