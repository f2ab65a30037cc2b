import { checkInput, checkLoan, checkMessage, checkTicks, requireInterest } from "../checks.js";
import type { Access, Answer, Client, Impairment, Interest, JoinOptions, Refusal, Results, Stats } from "../client.js";
import { TactusError } from "../client.js";
import type { Command, Query, Ref } from "../commands.js";
import { makeNonce } from "../net/link.js";
import { Room, TO_ALL, TO_BACKENDS } from "../net/room.js";
import { packOrRefuse } from "../packing.js";
import { emptyFrame } from "../poses.js";
import { ACCESSES } from "../snapshots/numbers.js";
import { connect } from "../snapshots/snapshot-client.js";
import type { Frame } from "../world.js";
import { Driver, sessionTime } from "./driver.js";
import { EngineWorld } from "./engine-world.js";
import { describe, type Engine, loadEngine } from "./module.js";
import { type Notice, passOn } from "./notices.js";

const FULL_AXIS = 32767;

/** docs/netcode.md explains those of prediction. */
export interface LockstepOptions extends JoinOptions {
  /** True by default. */
  predict?: boolean;
  /** Ticks before the player's own actions show; 0 and 3 by default. */
  minDelay?: number;
  maxDelay?: number;
  /** Milliseconds in which a correction halves on screen. */
  smoothing?: number;
  /** Take snapshots if the server will not have this client in lockstep, rather than fail. */
  fallBack?: boolean;
}

function sessionOptions(options: LockstepOptions): object {
  const { room, role, name, key, token, secret, history, timeout, smoothing, predict = true } = options;
  const delays = { min_delay: options.minDelay, max_delay: options.maxDelay };
  return { mode: "lockstep", room, role, name, key, token, secret, history, timeout, predict, smoothing, ...delays, fall_back: options.fallBack, nonce: makeNonce() };
}

function stepsOf(axes: readonly number[]): Uint8Array {
  return new Uint8Array(Int16Array.from(axes, (axis) => Math.sign(axis) * Math.round(Math.abs(axis) * FULL_AXIS)).buffer);
}

class LockstepClient extends EngineWorld implements Client {
  readonly room = new Room();
  readonly members = this.room.members;
  readonly loans = this.room.loans;
  readonly on = this.room.on.bind(this.room);
  mode: Client["mode"] = "lockstep";
  issuer = 0;
  secret: string | undefined;
  serverChecksum = "";
  readonly #driver: Driver;
  #frame = emptyFrame();

  constructor(engine: Engine, url: string, options: LockstepOptions) {
    super(engine);
    this.#driver = new Driver(engine, url, sessionOptions(options), (notice) => this.#hear(notice));
  }

  protected get address(): number {
    return this.#driver.session && this.engine.call("session_world", this.#driver.session, 1);
  }

  /** The session's address. It throws once that is freed. */
  get #session(): number {
    return this.handle && this.#driver.session;
  }

  override get tick(): number {
    return this.engine.call("world_tick", this.engine.call("session_world", this.#session, 0));
  }

  override get checksum(): string {
    return this.engine.read("world_checksum", this.engine.call("session_world", this.#session, 0)) as string;
  }

  get state(): Client["state"] {
    return this.room.state;
  }

  get receipt(): string | undefined {
    return this.room.receipt;
  }

  get nextId(): number {
    return this.engine.call("session_next_id", this.#session);
  }

  get shownTick(): number {
    return this.engine.call("session_shown_tick", this.#session);
  }

  frame(now = performance.now()): Frame {
    if (this.state !== "closed") this.engine.require("session_frame", this.#session, sessionTime(now));
    this.#frame = this.readFrame(this.#frame, this.engine.call("session_inner", this.#session));
    this.#driver.run();
    return this.#frame;
  }

  stats(): Stats {
    type Names = "round_trip" | "input_delay" | "predicted_ticks" | "rollbacks" | "resumes" | "desyncs";
    const stats = this.engine.read("session_stats", this.#session) as Record<Names, number>;
    const { round_trip: roundTrip, input_delay: inputDelay, predicted_ticks: predictedTicks, rollbacks, resumes, desyncs } = stats;
    const { bytesReceived, bytesSent } = this.#driver.link;
    return { roundTrip, inputDelay, predictedTicks, rollbacks, resumes, desyncs, bytesReceived, bytesSent };
  }

  send(command: Command, { tick = 0, expires = 0 } = {}): Promise<Answer> {
    return this.#answerTo(this.#submit(checkTicks({ tick, expires }) ?? packOrRefuse(command), "session_send", tick, expires), command);
  }

  say(payload: Uint8Array | string, to: number | "all" = TO_BACKENDS): Promise<Answer> {
    const bytes = typeof payload === "string" ? new TextEncoder().encode(payload) : payload;
    return this.#answerTo(this.#submit(checkMessage(payload, to) ?? bytes, "session_say", to === "all" ? TO_ALL : to));
  }

  lend(body: Ref, to: number | "all", access: Access): Promise<Answer> {
    const id = typeof body === "number" ? body : 0;
    const name = checkLoan(body, to, access) ?? packOrRefuse(body);
    return this.#answerTo(this.#submit(name, "session_lend", id, to === "all" ? 0 : to, ACCESSES.indexOf(access)));
  }

  query(query: Query, tick = 0): Promise<Results> {
    const echo = this.#submit(checkTicks({ tick }) ?? packOrRefuse(query), "session_query", tick);
    return typeof echo === "number" ? this.room.awaitResults(echo) : Promise.resolve(echo);
  }

  setInput(body: number, axes: readonly number[], buttons = 0): void {
    const outcome = this.#submit(checkInput(body, axes, buttons) ?? stepsOf(axes), "session_set_input", body, buttons);
    if (typeof outcome !== "number" && outcome.status !== "closed") this.room.refuse(outcome);
  }

  setInterest(interest: Interest): void {
    requireInterest(interest);
    const outcome = this.#submit(packOrRefuse({ ...interest, type: "interest" }), "session_set_interest");
    if (typeof outcome !== "number" && outcome.status !== "closed") throw new RangeError(describe(outcome));
  }

  impair(impairment: Impairment): void {
    this.#driver.link.impair(impairment);
  }

  async leave(): Promise<string | undefined> {
    await this.room.leave(() => {
      this.engine.call("session_leave", this.#driver.session);
      this.#driver.flush();
    });
    this.close();
    return this.receipt;
  }

  close(): void {
    if (this.state !== "closed") {
      this.engine.call("session_leave", this.#driver.session);
      this.#driver.flush();
    }
    this.#driver.stop();
    this.room.close({ reason: "left", message: "the client left" });
    this.#driver.free();
  }

  /** What one task sends goes out together when it ends. */
  #submit(bytes: Uint8Array | Refusal, call: Parameters<Engine["call"]>[0], ...numbers: number[]): number | Refusal {
    const given = this.room.closedRefusal() ?? bytes;
    if (!(given instanceof Uint8Array)) return given;
    queueMicrotask(() => this.#driver.run());
    return this.engine.giveBytes(given).call(call, this.#session, ...numbers) || this.engine.refusal();
  }

  #answerTo(sequence: number | Refusal, command?: Command): Promise<Answer> {
    return typeof sequence === "number" ? this.room.awaitAnswer(sequence, command) : Promise.resolve(this.room.refuse(sequence, command));
  }

  #hear(notice: Notice): void {
    if (notice.type === "tick") this.serverChecksum = notice.checksum;
    if (notice.type === "status" && notice.state === "halted") this.room.refuseEntry("halted", `the room has halted: ${notice.message}`);
    if (notice.type === "closed") this.#driver.stop();
    if (notice.type === "joined") {
      ({ issuer: this.issuer, mode: this.mode } = notice);
      this.secret = notice.secret ?? undefined;
      if (this.mode !== "lockstep") this.#standAside(notice.message ?? "");
    }
    passOn(notice, this.room);
  }

  /** Hangs up without leaving, so that a client for snapshots can take the session over. */
  #standAside(message: string): void {
    if (this.secret === undefined) this.close();
    this.#driver.stop();
    this.room.close({ reason: "no_lockstep", message });
  }
}

/** Joins a room with the engine, which checks every tick and predicts. Rejects with a TactusError. */
export async function connectLockstep(url: string, options: LockstepOptions = {}): Promise<Client> {
  const client = new LockstepClient(await loadEngine(), url, options);
  try {
    await client.room.enter(options.timeout);
    return client;
  } catch (error) {
    client.close();
    // A halted room has no state to give, but still has a snapshot.
    if (options.fallBack && error instanceof TactusError && error.reason === "halted" && !options.token) return connect(url, options);
    if (client.mode === "lockstep") throw error;
    // A token opens only one session, so that one is resumed if it can be.
    return connect(url, { ...options, secret: client.secret });
  }
}
