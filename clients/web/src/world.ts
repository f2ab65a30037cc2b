// What can be read of a world, wherever it comes from: a room, a sandbox or a replay.
import type { Field, Geometry, JointType, Quaternion, Ref, Settings, Shape, Value, Vector } from "./commands.js";

export const FLOATS_PER_POSE = 7;

/** Every body, by rising id. The arrays may be longer than `count`, and last until the next frame. */
export interface Frame {
  count: number;
  ids: Float64Array;
  /** A position, and then a rotation as x, y, z, w. */
  poses: Float32Array;
  /** A body's changes with its shapes or its type. */
  revisions: Uint32Array;
  /** 1 for a body that does not move, which static ones never do. */
  asleep: Uint8Array;
}

export interface Body {
  id: number;
  name: string | undefined;
  type: "dynamic" | "kinematic" | "static";
  revision: number;
  position: Vector;
  rotation: Quaternion;
  asleep: boolean;
  /** Snapshots do not carry these. */
  velocity?: Vector;
  angularVelocity?: Vector;
  mass?: number;
}

export interface Joint {
  id: number;
  name: string | undefined;
  type: JointType;
  /** Undefined for the world. */
  bodyA: number | undefined;
  bodyB: number;
  /** In the world. */
  anchorA: Vector;
  anchorB: Vector;
  /** Snapshots do not carry these. The load is on body B, as a mean over its last waking tick. */
  axis?: Vector;
  position?: number;
  force?: Vector;
  torque?: Vector;
}

/** In the order of their numbers on the wire, from 1. */
export const MEDIUM_TYPES = ["particles", "rope", "cloth", "soft_body", "smoke", "liquid", "waves"] as const;

/** What it takes to draw a medium: points, faces between them, and a grid of values. Each may be empty. */
export interface Medium {
  readonly id: number;
  readonly name: string | undefined;
  readonly type: (typeof MEDIUM_TYPES)[number] | "unknown";
  /** A box that holds it. A grid's first cell is at `low`. */
  readonly low: Vector;
  readonly high: Vector;
  /** It changes when the faces do. */
  readonly revision: number;

  /** Three numbers each, in the world. The x of one that has gone ahead of its turn is NaN. */
  readonly points: Float32Array;
  /** Points join at the end of the list and leave from its start: so many have left. */
  readonly pointsGone: number;
  readonly radius: number;

  /** Indices of points: `corners` to a face, which is 2 for a rope and 3 for a surface. */
  readonly faces: Uint32Array;
  readonly corners: number;

  /** How many along x, y and z, and the side of one. */
  readonly cells: Vector;
  readonly spacing: number;
  /** One for each cell, with x running fastest: smoke's density from 0 to 1, or the height of waves over `low`. */
  readonly values: Float32Array;
}

export interface World {
  readonly tick: number;
  readonly tickRate: number;
  /** Of `tick`, as 16 hexadecimal digits. */
  readonly checksum: string;

  /** Call it once before each picture. `now` is in milliseconds, as from `performance.now()`. */
  frame(now?: number): Frame;
  /** By rising id; call it after `frame`, with the same time. A medium that looks as it did is the same object. */
  media(now?: number): readonly Medium[];

  body(body: Ref): Body | undefined;
  /** With defaults left out. A hull, mesh or height field comes as `{ type: "geometry", geometry: NAME }`. */
  shapes(body: Ref): Shape[];
  /** Equal geometry has one name, so it needs turning into a mesh only once. */
  geometry(name: string): Geometry | undefined;
  joints(): Joint[];
  /** What `set_data` keeps on a body, or on the world. */
  data(owner?: Ref): Map<string, Value>;

  /** Undefined for a client that takes snapshots. */
  readonly internals: Internals | undefined;
}

export interface Contact {
  bodyA: number;
  bodyB: number;
  point: Vector;
  /** From A to B. */
  normal: Vector;
  /** In metres; below 0 they overlap. */
  gap: number;
}

export interface PlacedWheel {
  body: number;
  /** In the body's frame. The axle is the wheel's x. */
  position: Vector;
  rotation: Quaternion;
  radius: number;
  load: number;
}

/** In its host's frame. */
export interface PlacedPortal {
  host: number;
  position: Vector;
  /** From the middle to two of its edges. */
  across: Vector;
  along: Vector;
}

/** What only a world with the engine in it can tell. Each call reads the whole world, so make it when needed. */
export interface Internals {
  /** With defaults left out. */
  settings(): Settings;
  contacts(): Contact[];
  /** Six numbers for each shape that has bounds: their low corner and their high one. */
  bounds(): Float32Array;
  /** For each dynamic body, the lowest id among those that it touches or is joined to, however indirectly. */
  islands(): Map<number, number>;
  wheels(): PlacedWheel[];
  portals(): PlacedPortal[];
  fields(): Field[];
  /** Which bodies answer to an input in a known way. */
  controlOf(body: number): "character" | "vehicle" | undefined;
  /** Milliseconds that the last step took. */
  readonly stepTime: number;
}
