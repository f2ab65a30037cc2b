import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Load, ON_TIME_MS, type Outcome, start } from "./trial.js";

const build = fileURLToPath(new URL("../../../build/", import.meta.url));

async function call(method: string, url: string, body?: object): Promise<void> {
  const reply = await fetch(url, { method, body: body && JSON.stringify(body), headers: { "content-type": "application/json" } });
  const text = await reply.text();
  if (!reply.ok) throw new Error(`${method} ${url}: ${text}`);
}

async function readMetrics(api: string): Promise<(series: string) => number> {
  const lines = (await (await fetch(new URL("/metrics", api))).text()).split("\n");
  return (series) => Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
}

/** The rooms wait, paused, until all their clients are in. Each closes itself at its last tick. */
async function run({ scene, rooms, ticks, gap, clients, rate, scheme }: Load, folder: string): Promise<Outcome> {
  const server = start("server", join(build, "release/bin/tactus"), "serve", "--port", "0", "--no-viewer", "--record", folder);
  const addresses: string[] = [];
  while (!addresses.at(-1)?.startsWith("http")) addresses.push(await server.nextLine());
  const api = addresses.at(-1) ?? "";
  await call("DELETE", `${api}/rooms/default`);
  const names = Array.from({ length: rooms }, (_, i) => `${api}/rooms/room-${i}`);
  const order = { scene: JSON.parse(readFileSync(scene, "utf8")) as unknown, paused: true, last_tick: ticks };
  for (const room of names) await call("PUT", room, order);
  const url = addresses.find((address) => address.startsWith(scheme)) ?? "";
  const audience = start("clients", join(build, "release/bin/tactus_bench_audience"), url, String(rooms), String(clients), String(rate));
  await audience.nextLine();

  const before = await readMetrics(api);
  const first = performance.now();
  for (const [index, room] of names.entries()) {
    await sleep(Math.max(0, first + index * gap - performance.now()));
    await call("POST", `${room}/resume`);
  }
  const began = performance.now();
  await sleep((500 * ticks) / 60);
  const halfway = await readMetrics(api);
  const { snapshots, faults } = JSON.parse(await audience.nextLine()) as { snapshots: number; faults: number };
  const seconds = (performance.now() - began) / 1000;
  const after = await readMetrics(api);
  const due = (rooms * clients * rate * ticks) / 60;
  if (faults > 0 || snapshots < 0.99 * due) console.error(`${faults} faults, and ${snapshots} snapshots of ${due}`);
  const rise = (series: string) => after(series) - before(series);
  return {
    seconds,
    cpuSeconds: rise("process_cpu_seconds_total"),
    onTime: rise(`tactus_tick_lateness_seconds_bucket{le="${ON_TIME_MS / 1000}"}`) / rise("tactus_tick_lateness_seconds_count"),
    bytes: halfway("process_resident_memory_bytes"),
    sentBytes: rise(`tactus_sent_bytes_total{transport="${scheme === "ws" ? "websocket" : scheme}"}`),
    replayBytes: readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0),
  };
}

export async function tryTactus(load: Load): Promise<Outcome> {
  const folder = mkdtempSync(join(build, "rooms-"));
  try {
    return await run(load, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
