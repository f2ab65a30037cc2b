// One short match, with a bit of everything that a server sees, much of it ended rudely.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import { program } from "../support/serving.mjs";

const ball = { op: "spawn", position: [0, 3, 0], shapes: [{ type: "sphere", radius: 0.3 }] };
const wedge = { op: "spawn", position: [2, 3, 0], shapes: [{ type: "hull", points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] }] };
const scene = { commands: [{ op: "spawn", type: "static", shapes: [{ type: "plane" }] }, ball, { ...wedge, tick: 90 }] };
const ray = { type: "ray", origin: [0, 9, 0], direction: [0, -1, 0], max_distance: 20 };

async function call(method, url, body, headers = {}) {
  const isBytes = body instanceof ArrayBuffer;
  const type = isBytes ? "application/octet-stream" : "application/json";
  const reply = await fetch(url, { method, body: isBytes ? body : JSON.stringify(body), headers: { "content-type": type, connection: "close", ...headers } });
  const bytes = await reply.arrayBuffer();
  assert.ok(reply.ok, `${method} ${url}: ${reply.status} ${Buffer.from(bytes).subarray(0, 300)}`);
  return reply.headers.get("content-type")?.includes("json") ? JSON.parse(Buffer.from(bytes)) : bytes;
}

/** Every fifth crowd is killed, and leaves its sessions to expire. */
async function play(server, name, number) {
  const url = server.urls[number % server.urls.length];
  const mode = number % 2 ? "lockstep" : "snapshots";
  const bots = spawn(program, ["bots", url, "--room", name, "--count", "3", "--seconds", "4", "--mode", mode], { stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(bots, "exit");
  const isKilled = number % 5 === 0;
  if (isKilled) await sleep(2000).then(() => bots.kill("SIGKILL"));
  assert.ok((await exited)[0] === 0 || isKilled, `the bots of ${name} failed`);
}

async function sendJunk(url) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => undefined);
  socket.end("\0\0\0\x09junk");
  await once(socket.resume(), "close");
}

async function govern(server, room, number) {
  const listening = new AbortController();
  const events = await fetch(`${room}/events`, { signal: listening.signal });
  await call("POST", `${room}/commands`, { commands: [ball, wedge] }, { "idempotency-key": `key-${number}` });
  await call("POST", `${room}/query`, { query: ray });
  const { tick } = await call("POST", `${room}/pause`);
  await call("POST", `${room}/step`, { tick: tick + 5 });
  await call("GET", `${room}/bodies`);
  await call("POST", `${room}/resume`);
  await Promise.all([...server.urls.filter((url) => !url.startsWith("udp")), server.api].map(sendJunk));
  assert.ok(events.ok);
  listening.abort();
}

export async function playMatch(server, number) {
  const name = `match-${number}`;
  const room = `${server.api}/rooms/${name}`;
  await call("PUT", room, { scene, idle_seconds: 1 });
  await Promise.all([play(server, name, number), govern(server, room, number)]);
  await sleep(number % 2 ? 3000 : 0);
  const state = await call("GET", `${room}/state`);
  if (number % 4 === 0) await call("PUT", `${room}/state`, state);
  await call("DELETE", room);
  const { replays } = await call("GET", `${room}/replays`);
  await call("GET", `${room}/replays/${replays[0].file}`);
  return name;
}

/** The room "default" lives through it all. */
export const visitDefault = (server, number) => play(server, "default", number);
