// What a game does to a world, and what it hears back.
import type { Command, Query, Ref, Vector } from "./commands.js";
import type { World } from "./world.js";

/** Why something was turned down. */
export interface Refusal {
  status: "invalid" | "not_found" | "taken" | "wrong_type" | "limit" | "memory" | "forbidden" | "expired" | "closed";
  /** The place, such as `shapes[0].radius`. */
  field?: string;
  message: string;
}

/** `id` is that of the first body or joint that the command made. */
export type Answer = { status: "ok"; tick: number; id?: number } | Refusal;

export interface Hit {
  body: number;
  shape: number;
  point?: Vector;
  normal?: Vector;
  distance?: number;
  depth?: number;
  triangle?: number;
  material?: string;
}

export type Results = { status: "ok"; tick: number; found: number; hits: Hit[] } | Refusal;

/** docs/events.md says which fields each type has. */
export interface WorldEvent {
  event: string;
  tick: number;
  /** A predicted event comes again, with the same `prediction`, as confirmed or as withdrawn. */
  certainty: "confirmed" | "predicted" | "withdrawn" | "unverified";
  prediction?: number;
  body?: number;
  name?: string;
  trigger?: number;
  trigger_name?: string;
  other?: number;
  other_name?: string;
  shape?: number;
  other_shape?: number;
  point?: Vector;
  normal?: Vector;
  impulse?: number;
  speed?: number;
  joint?: number;
  joint_name?: string;
}

export interface WorldNotices {
  /** The world has reached a tick, and its checksum holds. */
  tick: { tick: number; checksum: string };
  event: WorldEvent;
  /** Also what the command's own promise gives. `command` is absent for an input, a message or a loan. */
  refused: Refusal & { command?: Command };
}

export interface Notifier<Notices> {
  /** Returns a function that removes the listener. */
  on<Name extends keyof Notices>(name: Name, listener: (notice: Notices[Name]) => void): () => void;
}

/** A world that takes commands. Its promises never reject: a refusal is a value. */
export interface Playable extends World {
  /**
   * The id that the next spawn or joint will get, in place of any that it states, so that it can be used before its
   * answer comes. A command that is refused before it goes takes none, as a malformed one is in lockstep.
   */
  readonly nextId: number;
  /** `tick` asks for a tick to run at, and after `expires` it is refused. */
  send(command: Command, timing?: { tick?: number; expires?: number }): Promise<Answer>;
  /** Up to eight axes from -1 to 1, which the body holds until they are set again. */
  setInput(body: number, axes: readonly number[], buttons?: number): void;
  /** `tick` names one of the last second, such as a client's `shownTick`. */
  query(query: Query, tick?: number): Promise<Results>;
  close(): void;
}

export type Mode = "snapshots" | "lockstep";
export type Role = "player" | "backend" | "spectator";
export type Access = "none" | "input" | "commands";

export interface Closing {
  /** That of the server's goodbye, or `unreachable` if the connection failed or could not be resumed. */
  reason: string;
  message: string;
  /** Milliseconds, if trying again may help. */
  retryAfter?: number;
}

export interface Member {
  issuer: number;
  role: Role;
  name: string;
  presence: "here" | "away" | "left";
}

export interface ClientNotices extends WorldNotices {
  /** The connection is lost and the client is dialling again. Sending goes on working. */
  interrupted: { message: string };
  /** What came meanwhile follows, or `missed` says that some of it is lost. */
  resumed: undefined;
  /** The last notice. */
  closed: Closing;
  status: { state: "running" | "slow" | "paused" | "halted"; message: string };
  /** The client's world differed from the server's, and has been put right. Save `report` for `tactus diff`. */
  desync: { tick: number; message: string; report?: Uint8Array };
  /** After a restart of the server or a long absence, events of these ticks may be lost. The world is up to date again. */
  missed: { firstTick: number; lastTick: number };
  message: { issuer: number; tick: number; payload: Uint8Array };
  lent: { body: number; access: Access };
  /** For a backend: at each change, and for everyone in the room when it joins. */
  member: Member;
  /** From a server that signs its replays: `receipt` vouches for the match up to `tick`. */
  receipt: { tick: number; receipt: string };
}

export interface Stats {
  /** Milliseconds. */
  roundTrip: number;
  /** Ticks; both are 0 without prediction. */
  inputDelay: number;
  predictedTicks: number;
  /** Totals since the join. */
  rollbacks: number;
  resumes: number;
  desyncs: number;
  bytesReceived: number;
  bytesSent: number;
}

/** A worse network than the real one, for testing. */
export interface Impairment {
  /** Milliseconds to add, half each way. */
  roundTrip: number;
  /** The share of messages, 0 to 0.5, that TCP must send again while those behind them wait. */
  loss: number;
}

/** Which part of the world snapshots show; see docs/snapshots.md. */
export interface Interest {
  follow?: number;
  centre?: Vector;
  radius?: number;
  low?: Vector;
  high?: Vector;
  issuer?: number;
}

/** A place in a room. With prediction, `tick` and `checksum` are the confirmed ones and the rest is predicted. */
export interface Client extends Playable, Notifier<ClientNotices> {
  readonly mode: Mode;
  readonly issuer: number;
  readonly state: "joined" | "interrupted" | "closed";
  /** What the server gave for `tick`. Without an engine, `checksum` is the same number. */
  readonly serverChecksum: string;
  /** The server's tick that is nearest to what the last frame showed. */
  readonly shownTick: number;
  /** For a backend: everyone else in the room, by issuer. */
  readonly members: ReadonlyMap<number, Member>;
  /** The bodies that are lent to this client. One that has been despawned stays until an input for it is refused. */
  readonly loans: ReadonlyMap<number, Access>;
  /** What takes this session over after a reload; guard it as a token. */
  readonly secret: string | undefined;
  /** The server's newest receipt, for `tactus verify --receipt`. It can still be read after the close. */
  readonly receipt: string | undefined;
  /** Closes as `close` does, but only after the server's goodbye. Resolves with the last receipt. */
  leave(): Promise<string | undefined>;
  stats(): Stats;
  /** A game message, for the backends unless `to` says otherwise. Text arrives as UTF-8. */
  say(payload: Uint8Array | string, to?: number | "all"): Promise<Answer>;
  /** For a backend: lets one player, or all, steer or command a body. */
  lend(body: Ref, to: number | "all", access: Access): Promise<Answer>;
  /** Throws a RangeError for a malformed one. */
  setInterest(interest: Interest): void;
  impair(impairment: Impairment): void;
}

export interface JoinOptions {
  room?: string;
  role?: Role;
  name?: string;
  key?: string;
  token?: string;
  /** An earlier client's: take over its session, with its issuer, bodies and loans. Join in the same mode. */
  secret?: string;
  /** Have the room keep its recent ticks, for queries of them. */
  history?: boolean;
  /** Milliseconds of silence after which the server counts as lost; 15,000 by default. */
  timeout?: number;
}

/** What joining, and opening a scene or replay, reject with. */
export class TactusError extends Error {
  override name = "TactusError";

  /** `reason` is a word for programs, such as `forbidden`, `unreachable` or `damaged`. */
  constructor(
    readonly reason: string,
    message: string,
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}
