// The server's messages in the plain form, as docs/protocol.md and docs/snapshots.md give them.
import type { Access, Hit, Member, WorldEvent } from "../client.js";
import type { Geometry, JointType, Shape, Value, Vector } from "../commands.js";
import type { Reply } from "../net/room.js";
import type { Body } from "../world.js";

export interface Welcome {
  type: "welcome";
  mode: string;
  issuer: number;
  next_id: number;
  tick: number;
  tick_rate: number;
  position_bits: number;
  rotation_bits: number;
  max_frame: number;
  input_timeout: number;
  secret?: string;
  resume_timeout?: number;
  sequence?: number;
  query_count?: number;
  received?: number;
  attempt?: number;
  epoch?: number;
}

export interface Description {
  id: number;
  type: Body["type"];
  name?: string;
  revision?: number;
  shapes: Shape[];
}

/** One with no type has gone. */
export interface Tie {
  id: number;
  type?: JointType;
  name?: string;
  body_a?: number;
  body_b: number;
  anchor_a: Vector;
  anchor_b: Vector;
}

export interface Snapshot {
  type: "snapshot";
  tick?: number;
  base?: number;
  checksum: string;
  view?: number;
  joint_view?: number;
  partial?: boolean;
  afresh?: boolean;
  removed?: number[];
  bodies?: Description[];
  coded?: Uint8Array;
  teleports?: [id: number, tick: number][];
  data?: { body?: number; key: string; value?: Value | null }[];
  joints?: Tie[];
}

export interface GeometryMessage {
  type: "geometry";
  name: string;
  tick?: number;
  shape: Geometry;
}

export type Message =
  | Welcome
  | Snapshot
  | GeometryMessage
  | { type: "goodbye"; reason: string; message?: string; retry_after?: number }
  | { type: "media"; echo?: number; payload?: Uint8Array }
  | { type: "receipt"; message: string }
  | { type: "pong"; echo?: number }
  | ({ type: "answer"; sequence: number; id?: number } & Partial<Reply>)
  | ({ type: "results"; echo: number; results?: { found: number; hits: Hit[] }[] } & Partial<Reply>)
  | ({ type: "timing"; body?: number } & Partial<Reply>)
  | { type: "events"; tick: number; events: Omit<WorldEvent, "tick" | "certainty">[] }
  | { type: "status"; state?: "running" | "slow" | "paused" | "halted"; message?: string }
  | { type: "message"; issuer?: number; tick: number; payload?: Uint8Array }
  | { type: "lend"; body: number; access?: Access }
  | ({ type: "member"; issuer: number } & Partial<Member>);
