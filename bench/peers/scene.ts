// The part of a scene file that the benchmark scenes use, and that every peer has a counterpart for.

export type Vector = [number, number, number];

export type Shape =
  | { type: "sphere"; radius: number }
  | { type: "capsule"; radius: number; half_height: number }
  | { type: "box"; half_extents: Vector }
  | { type: "hull"; points: Vector[] }
  | { type: "height_field"; heights: number[][]; spacing: [number, number] };

export interface Spawn {
  op: "spawn";
  name?: string;
  type?: "dynamic" | "static";
  position: Vector;
  rotation?: [number, number, number, number];
  mass?: number;
  shapes: [Shape];
}

export type Timed =
  | { op: "apply_force"; tick: number; body: string; ticks: number; force: Vector }
  | { op: "set_velocity"; tick: number; body: string; velocity: Vector; angular_velocity: Vector };

export interface Scene {
  world?: { sleep?: boolean };
  commands: (Spawn | Timed | { op: "add_joint"; body_a: number; body_b: number; anchor: Vector })[];
}

/** Tactus's defaults. */
export const GRAVITY = 9.81;
export const FRICTION = 0.6;
export const DENSITY = 1000;
export const TICK = 1 / 60;

/** A scene as one engine plays it. */
export interface Player {
  /** Applies the commands of a tick, outside the timing. */
  prepare(tick: number): void;
  step(): void;
  /** Of the dynamic bodies. */
  heights(): number[];
  /** Of the first cloth or soft body, in any frame. */
  points?(): Vector[];
}

export interface Peer<Body> {
  spawn(command: Spawn, maySleep: boolean): Body;
  join(a: Body, b: Body, anchor: Vector): void;
  /** For one tick. */
  push(body: Body, force: Vector): void;
  setVelocity(body: Body, velocity: Vector, spin: Vector): void;
  step(): void;
  heightOf(body: Body): number;
}

function need<Value>(value: Value | undefined, name: string | number): Value {
  if (value === undefined) throw new Error(`the scene has no body ${name}`);
  return value;
}

export function play<Body>(peer: Peer<Body>, scene: Scene): Player {
  const bodies = new Map<string | number, Body>();
  const dynamic: Body[] = [];
  const timed: Timed[] = [];
  const find = (name: string | number) => need(bodies.get(name), name);
  let id = 0;
  for (const command of scene.commands) {
    if (command.op === "spawn") {
      const body = peer.spawn(command, scene.world?.sleep ?? true);
      bodies.set(++id, body).set(command.name ?? id, body);
      if (command.type !== "static") dynamic.push(body);
    } else if (command.op === "add_joint") peer.join(find(command.body_a), find(command.body_b), command.anchor);
    else if (command.op === "apply_force" || command.op === "set_velocity") timed.push(command);
    else throw new Error(`no peer has a counterpart for ${JSON.stringify(command)}`);
  }
  return {
    prepare(tick) {
      for (const command of timed) {
        if (command.op === "set_velocity" && tick === command.tick) peer.setVelocity(find(command.body), command.velocity, command.angular_velocity);
        if (command.op === "apply_force" && tick >= command.tick && tick < command.tick + command.ticks) peer.push(find(command.body), command.force);
      }
    },
    step: () => peer.step(),
    heights: () => dynamic.map((body) => peer.heightOf(body)),
  };
}
