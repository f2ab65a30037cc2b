// Usage: main.ts SCENE TRIAL...
// bench/rooms/run describes the trials. Prints a row of Markdown for each.
import { tryColyseus } from "./colyseus.js";
import { tryTactus } from "./tactus.js";
import { CLIENTS_A_ROOM, endAll, ON_TIME_MS, start } from "./trial.js";

const TICKS = 1800;
const [scene = "", ...trials] = process.argv.slice(2);
const row = (...cells: (string | number)[]) => console.log(`| ${cells.join(" | ")} |`);

/** The speed of a shared machine changes from minute to minute, so each trial is told with it. */
async function timeOneStep(): Promise<string> {
  const timer = start("server", "build/release/bin/tactus_bench", scene, "--ticks", String(TICKS), "--json", "--stages", "off");
  return (JSON.parse(await timer.nextLine()) as { ms_per_tick: number }).ms_per_tick.toFixed(2);
}

const heads = ["Trial", "A lone step before and after, ms", "Seconds", "Share of the core", `Ticks within ${ON_TIME_MS} ms`, "Memory, MB", "kbit/s a client", "Replay, kB/s a room"];
row(...heads);
row(...heads.map(() => "---"));
for (const trial of trials) {
  const [, server, rooms, clients = CLIENTS_A_ROOM, rate = 20, gap = 0] = /^(tcp|udp|ws|colyseus):(\d+)(?:x(\d+)@(\d+))?(?:\+(\d+))?$/.exec(trial) ?? [];
  if (!server) throw new Error(`${trial} is not a trial, such as udp:40 or colyseus:12`);
  const load = { scene, ticks: TICKS, gap: Number(gap), rooms: Number(rooms), clients: Number(clients), rate: Number(rate), scheme: server };
  try {
    const before = await timeOneStep();
    const { seconds, cpuSeconds, onTime, bytes, sentBytes, replayBytes } = await (server === "colyseus" ? tryColyseus : tryTactus)(load);
    endAll();
    const perRoom = (total?: number, divisor = 1) => (total === undefined ? "" : (total / 1000 / seconds / load.rooms / divisor).toFixed(1));
    row(`\`${trial}\``, `${before}, ${await timeOneStep()}`, seconds.toFixed(1), `${((100 * cpuSeconds) / seconds).toFixed(0)}%`, `${(100 * onTime).toFixed(2)}%`, (bytes / 1e6).toFixed(0), perRoom(sentBytes, load.clients / 8), perRoom(replayBytes));
  } finally {
    endAll();
  }
}
