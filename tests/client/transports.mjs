// `tactus bots`, and so the C client, over each transport. Usage: node transports.mjs TACTUS
import assert from "node:assert/strict";
import { createPublicKey } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { test } from "node:test";

import { enterScratchFolder, startTactus, tactus, withServer } from "../support/serving.mjs";

enterScratchFolder();
const bots = async (url, flags) => JSON.parse(await startTactus("bots", url, "--json", ...flags.split(" ")));

test("one room mixes all three, in both modes and on bad links, and its replay verifies", async () => {
  await withServer(["--record", "replays"], async ({ tcp, udp, web }) => {
    const bad = "--round-trip 100 --jitter 10 --loss 10 --duplicates 5 --reordering 5";
    const runs = [tcp, udp, web].flatMap((url) => [
      bots(url, `--count 1 --seconds 2.5 --predict ${bad}`),
      bots(url, "--count 1 --seconds 2.5 --mode snapshots --predict"),
    ]);
    for (const totals of await Promise.all(runs)) {
      assert.deepEqual([totals.clients, totals.desyncs, totals.disconnects], [1, 0, 0]);
      assert.ok(totals.commands_applied > 0 && totals.checksums_checked > 0, JSON.stringify(totals));
    }
    assert.ok((await runs[2]).worst_round_trip_ms >= 100);
  });
  assert.match(tactus(0, "verify", `replays/${readdirSync("replays")[0]}`), /joins: 6/);
});

test("a token goes over UDP only to the server that it names", async () => {
  tactus(0, "token", "--new-secret", "secret");
  const [ours, theirs] = ["ours", "theirs"].map((name) => {
    tactus(0, "token", "--new-identity", name);
    return createPublicKey(readFileSync(name)).export({ format: "jwk" }).x;
  });
  const flags = ["--count", "2", "--seconds", "0.5", "--token-key", "secret"];
  let misled;
  await withServer(["--token-keys", "secret", "--identity", "ours"], async (server) => {
    misled = server;
    assert.match(tactus(2, "bots", server.udp, ...flags, `--server-key=${theirs}`), /key/);
    assert.match(tactus(2, "bots", server.udp, ...flags, `--server-key=é${ours.slice(2)}`), /base64url/);
    tactus(0, "bots", server.udp, ...flags, `--server-key=${ours}`);
  });
  // Had the first token arrived, the server would have logged turning it away.
  assert.doesNotMatch(misled.log, /turned away/);
  assert.ok(misled.log.includes(ours));
});

test("each scheme on the wrong port, or a dead one, says so", async () => {
  let gone;
  await withServer([], async ({ tcp, udp, web }) => {
    assert.match(tactus(2, "bots", tcp.replace("tcp", "ws")), /WebSocket port/);
    for (const url of [udp.replace("127.0.0.1", "localhost"), `${web}/any/path`]) tactus(0, "ping", url, "--timeout", "30000");
    gone = udp;
  });
  assert.match(tactus(2, "bots", gone), /cannot connect/);
});

const hasIpv6 = Object.values(networkInterfaces()).flat().some(({ address }) => address === "::1");

test("all three work over IPv6", { skip: !hasIpv6 && "this machine has no ::1" }, () =>
  withServer(["--bind", "::1"], ({ tcp, udp, web }) => {
    for (const url of [tcp, udp, web]) {
      assert.match(url, /:\/\/\[::1\]:/);
      assert.match(tactus(0, "ping", url, "--timeout", "60000"), /at tick/);
    }
  }));
