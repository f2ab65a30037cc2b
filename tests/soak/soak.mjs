// Usage: soak.mjs TACTUS MINUTES
// Churns rooms and clients through one server, and fails if its memory or descriptors grow. Linux only.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { enterScratchFolder, program, startTactus, tactus } from "../support/serving.mjs";
import { playMatch, visitDefault } from "./match.mjs";

const MATCHES_AT_ONCE = 4;
const STRETCHES = 6;
const MOST_GROWTH = 1.1;
const minutes = Number(process.argv[3] ?? 60);

async function startServer() {
  tactus(0, "token", "--new-signing-key", "signing.pem");
  writeFileSync("floor.json", JSON.stringify({ commands: [{ op: "spawn", type: "static", shapes: [{ type: "plane" }] }] }));
  const flags = "--port 0 --no-viewer --record replays --signing-key signing.pem --keyframe-seconds 2 --rotate-seconds 30";
  const timeouts = "--resume-timeout 1000 --silence-timeout 5000";
  const child = spawn(program, `serve floor.json ${flags} ${timeouts}`.split(" "), { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => child.kill("SIGKILL"));
  const lines = [];
  for await (const line of createInterface({ input: child.stdout })) if (lines.push(line) === 4) break;
  return { child, urls: lines.slice(0, 3), api: lines[3] };
}

function sample({ child: { pid } }) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const field = (name) => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]);
  return { kilobytes: field("VmRSS"), threads: field("Threads"), descriptors: readdirSync(`/proc/${pid}/fd`).length };
}

async function verifyAndRemove(room) {
  const files = readdirSync("replays").filter((name) => name.startsWith(`${room}-`)).map((name) => `replays/${name}`);
  await startTactus("verify", "--key", "signing.pem.pub", ...files);
  for (const file of files) rmSync(file);
}

let matches = 0;

/** Ends with the server at rest. */
async function churn(server, end) {
  const playMatches = async () => {
    while (Date.now() < end) await verifyAndRemove(await playMatch(server, ++matches));
  };
  const visit = async () => {
    for (let visits = 1; Date.now() < end; visits++) await visitDefault(server, visits);
  };
  await Promise.all([visit(), ...Array.from({ length: MATCHES_AT_ONCE }, playMatches)]);
  await sleep(12000);
}

enterScratchFolder();
const server = await startServer();
const samples = [sample(server)];
const began = Date.now();
console.log("start", samples[0]);
for (let stretch = 1; stretch <= STRETCHES; stretch++) {
  await churn(server, began + (minutes * 60000 * stretch) / STRETCHES);
  samples.push(sample(server));
  console.log(`${((Date.now() - began) / 60000).toFixed(0)} minutes, ${matches} matches`, samples.at(-1));
}
server.child.kill("SIGTERM");
assert.equal((await once(server.child, "exit"))[0], 0);
await verifyAndRemove("default");

// The first third warms up the allocator and the threads.
assert.equal(samples.at(-1).descriptors, samples[1].descriptors);
assert.ok(samples.at(-1).kilobytes <= MOST_GROWTH * samples[STRETCHES / 3].kilobytes, "memory has grown");
console.log("flat");
