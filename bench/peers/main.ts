// Usage: main.ts ENGINE SCENE TICKS [ITERATIONS]
// Times one engine's WebAssembly on a scene file, as tactus_bench does the native one. ITERATIONS makes
// Jolt play the scene's cloth and soft bodies.
import { readFileSync } from "node:fs";
import { play, type Player, type Scene, type Vector } from "./scene.js";

/** The module that the npm package ships. Its timed commands are applied within its step. */
async function openTactus(text: string): Promise<Player> {
  const { openSandbox } = await import("../../clients/web/dist/engine/index.js");
  const sandbox = await openSandbox(text);
  sandbox.speed = 0;
  return {
    prepare: () => undefined,
    step: () => sandbox.step(),
    heights() {
      const { ids, count } = sandbox.frame();
      return [...ids.subarray(0, count)].map((id) => sandbox.body(id)).flatMap((body) => (body?.type === "dynamic" ? body.position[1] : []));
    },
  };
}

async function open(engine: string | undefined, text: string, iterations: number): Promise<Player> {
  const scene = JSON.parse(text) as Scene;
  if (engine === "tactus") return openTactus(text);
  if (engine === "jolt" && iterations > 0) return (await import("./jolt-soft.js")).openJoltSoft(text, iterations);
  if (engine === "jolt") return play(await (await import("./jolt.js")).openJolt(), scene);
  if (engine !== "rapier-deterministic" && engine !== "rapier-simd") throw new Error(`no engine is called ${engine}`);
  return play(await (await import("./rapier.js")).openRapier(engine === "rapier-simd" ? "simd" : "deterministic"), scene);
}

const [engine, path = "", ticks, iterations] = process.argv.slice(2);
const player = await open(engine, readFileSync(path, "utf8"), Number(iterations));
let microseconds = 0;
/** At every tenth tick. */
const poses: Vector[][] = [];
for (let tick = 1; tick <= Number(ticks); tick++) {
  player.prepare(tick);
  const before = process.cpuUsage();
  player.step();
  const { user, system } = process.cpuUsage(before);
  if (tick > 1) microseconds += user + system;
  if (player.points && tick % 10 === 0) poses.push(player.points());
}
const heights = player.heights().sort((a, b) => a - b);
console.log(JSON.stringify({ ms_per_tick: microseconds / 1000 / (Number(ticks) - 1), lowest: heights[0], highest: heights.at(-1), points: poses.flat() }));
