// Usage: colyseus-server.ts SCENE TICKS PORT GAP
// Colyseus as a studio would use it: Rapier's SIMD build at a fixed step, and the poses of what is awake in its
// schema, patched 20 times a second. It records nothing. A line on standard input starts the rooms; once each has
// made its ticks it prints when they began.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Room, Server } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type Rapier from "@dimforge/rapier3d-deterministic-compat";
import { openRapier } from "../rapier.js";
import { play, type Scene, TICK } from "../scene.js";
import { ON_TIME_MS } from "./trial.js";

const TICKS_A_PATCH = 3;
const [path = "", ticks, port, startGap] = process.argv.slice(2);
const scene = JSON.parse(readFileSync(path, "utf8")) as Scene;

const Pose = schema({ x: t.float32(), y: t.float32(), z: t.float32(), qx: t.float32(), qy: t.float32(), qz: t.float32(), qw: t.float32() });
const State = schema({ poses: t.array(Pose) });
Encoder.BUFFER_SIZE = 1 << 16;

const arenas: Arena[] = [];
let onTime = 0;

class Arena extends Room {
  override state = new State();
  override autoDispose = false;
  private readonly bodies: [Rapier.RigidBody, InstanceType<typeof Pose>][] = [];
  private player?: ReturnType<typeof play>;

  override async onCreate() {
    const peer = await openRapier("simd");
    const spawn: typeof peer.spawn = (command, maySleep) => {
      const body = peer.spawn(command, maySleep);
      const pose = new Pose();
      this.bodies.push([body, pose]);
      this.state.poses.push(pose);
      return body;
    };
    this.player = play({ ...peer, spawn }, scene);
    arenas.push(this);
  }

  private copyPoses() {
    for (const [body, pose] of this.bodies) {
      if (body.isSleeping()) continue;
      const { x, y, z } = body.translation();
      const rotation = body.rotation();
      Object.assign(pose, { x, y, z, qx: rotation.x, qy: rotation.y, qz: rotation.z, qw: rotation.w });
    }
  }

  /** Resolves to the seconds that its ticks took. */
  run(): Promise<number> {
    const began = performance.now();
    let tick = 0;
    return new Promise((resolve) =>
      this.setFixedTimestep(() => {
        if (++tick > Number(ticks)) return;
        if (performance.now() - began - 1000 * TICK * tick <= ON_TIME_MS) onTime++;
        this.player?.prepare(tick);
        this.player?.step();
        if (tick % TICKS_A_PATCH === 0) this.copyPoses();
        if (tick === Number(ticks)) resolve((performance.now() - began) / 1000);
      }, 1 / TICK),
    );
  }
}

// So that the compiler's time is not counted.
const rehearsal = play(await openRapier("simd"), scene);
for (let tick = 1; tick <= Number(ticks); tick++) {
  rehearsal.prepare(tick);
  rehearsal.step();
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("arena", Arena);
await server.listen(Number(port), "127.0.0.1");
console.log("listening");
await once(process.stdin, "data");

const before = process.cpuUsage();
// Whole ticks apart, and then each a share of one.
const gap = 1000 * TICK * (Math.round(Number(startGap) / 1000 / TICK) + 1 / arenas.length);
const seconds = await Promise.all(arenas.map((arena, i) => new Promise<number>((resolve) => setTimeout(() => resolve(arena.run()), i * gap))));
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify({ seconds: Math.max(...seconds), cpuSeconds: (user + system) / 1e6, onTime: onTime / (arenas.length * Number(ticks)), bytes: process.memoryUsage.rss() }));
process.exit(0);
