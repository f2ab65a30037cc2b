import { checkInput, checkLoan, checkMessage, checkTicks, requireInterest } from "../checks.js";
import type { Access, Answer, Client, ClientNotices, Impairment, Interest, JoinOptions, Refusal, Results, Stats } from "../client.js";
import { TactusError } from "../client.js";
import type { Command, Query, Ref } from "../commands.js";
import { issuerOf, stampIds } from "../ids.js";
import { DEFAULT_TIMEOUT, refusalOf, Room, TO_ALL, TO_BACKENDS } from "../net/room.js";
import { messageOf, pack, packOrRefuse } from "../packing.js";
import { Album } from "./album.js";
import { HeldInputs } from "./held-inputs.js";
import type { Message, Snapshot, Welcome } from "./messages.js";
import { Playhead } from "./playhead.js";
import { Session } from "./session.js";
import { View } from "./view.js";
import { ViewWorld } from "./view-world.js";

/** The newest coding of poses that this client reads. */
const CODING = 1;
const USUAL_MEDIA_RATE = 20;
/** docs/evidence.md gives the format. This takes the tick. */
const RECEIPT = /^tactus-receipt-1 [\w-]{1,64} (\d{1,20}) [\da-f]{16} [\da-f]{64} [\da-f]{128}$/;

/** docs/snapshots.md has their ranges and defaults. */
export interface SnapshotOptions extends JoinOptions {
  /** The most a second. */
  snapshotRate?: number;
  positionBits?: number;
  rotationBits?: number;
  /** The most times a second that media are sent: 20 by default, and 0 for never. */
  mediaRate?: number;
  /** Bytes a second. */
  budget?: number;
  /** From the first snapshot on. */
  interest?: Interest;
}

function joinOf(options: SnapshotOptions): object {
  const { room, role, name, key, token, history, budget, secret, mediaRate = USUAL_MEDIA_RATE } = options;
  if (secret !== undefined) return { resume: secret };
  const precision = { snapshot_rate: options.snapshotRate, position_bits: options.positionBits, rotation_bits: options.rotationBits };
  return { room, role, name, key, token, history, budget, ...precision, media_rate: mediaRate, compact: true, coding: CODING, interest: options.interest && true };
}

class SnapshotClient extends ViewWorld implements Client {
  readonly mode = "snapshots";
  readonly room = new Room();
  readonly members = this.room.members;
  readonly loans = this.room.loans;
  readonly on = this.room.on.bind(this.room);
  issuer = 0;
  nextId = 0;
  tickRate = 0;
  secret: string | undefined;
  // The welcome sets these three, and nobody has the client before then.
  protected view!: View;
  protected playhead!: Playhead;
  protected album!: Album;
  readonly #session: Session;
  readonly #inputs = new HeldInputs((message) => this.#session.send(message));
  /** By the issuer that each is for, or 0 for this client. */
  readonly #interests = new Map<number, Uint8Array>();
  #sequence = 0;
  #queryCount = 0;
  #maxFrame = 0;
  #desyncs = 0;
  #isLost = false;
  /** Of a new epoch, whose ticks may be earlier. The last one's is shown until this has a snapshot. */
  #nextView: View | undefined;
  /** Ticks whose events a restart may have lost. It is told once there is a world to judge them by. */
  #missed: ClientNotices["missed"] | undefined;

  constructor(url: string, options: SnapshotOptions) {
    super();
    if (options.interest) requireInterest(options.interest);
    if (options.interest) this.#interests.set(0, pack({ ...options.interest, type: "interest" }));
    this.#session = new Session(url, joinOf(options), options.timeout ?? DEFAULT_TIMEOUT, this.room, {
      welcomed: (welcome, isNewEpoch) => this.#start(welcome, isNewEpoch),
      queryCount: () => this.#queryCount,
      received: (message) => this.#handle(message),
      closed: () => this.#inputs.stop(),
    });
  }

  get state(): Client["state"] {
    return this.room.state;
  }

  get serverChecksum(): string {
    return this.checksum;
  }

  get receipt(): string | undefined {
    return this.room.receipt;
  }

  get shownTick(): number {
    return Math.round(this.playhead.shown) || this.tick;
  }

  stats(): Stats {
    const { roundTrip, resumes, link } = this.#session;
    const { bytesReceived, bytesSent } = link;
    return { roundTrip, inputDelay: 0, predictedTicks: 0, rollbacks: 0, resumes, desyncs: this.#desyncs, bytesReceived, bytesSent };
  }

  send(command: Command, { tick, expires }: { tick?: number; expires?: number } = {}): Promise<Answer> {
    const { stamped, next } = stampIds(command, this.nextId);
    const before = this.#sequence;
    const answer = this.#sendNumbered(checkTicks({ tick, expires }), { type: "command", command: stamped, tick, expires }, command);
    if (this.#sequence > before) this.nextId = next;
    return answer;
  }

  say(payload: Uint8Array | string, to: number | "all" = TO_BACKENDS): Promise<Answer> {
    return this.#sendNumbered(checkMessage(payload, to), { type: "message", payload, to: to === "all" ? TO_ALL : to });
  }

  lend(body: Ref, to: number | "all", access: Access): Promise<Answer> {
    const loan = { type: "lend", [typeof body === "string" ? "name" : "body"]: body, to: to === "all" ? 0 : to, access };
    return this.#sendNumbered(checkLoan(body, to, access), loan);
  }

  query(query: Query, tick?: number): Promise<Results> {
    const frame = checkTicks({ tick }) ?? this.#frameOf({ type: "query", echo: this.#queryCount + 1, query, tick });
    if (!(frame instanceof Uint8Array)) return Promise.resolve(frame);
    this.#session.unanswered.queries.set(++this.#queryCount, frame);
    this.#session.send(frame);
    return this.room.awaitResults(this.#queryCount);
  }

  setInput(body: number, axes: readonly number[], buttons = 0): void {
    const refusal = checkInput(body, axes, buttons);
    if (refusal) this.room.refuse(refusal);
    else this.#inputs.set(body, axes, buttons);
  }

  setInterest(interest: Interest): void {
    requireInterest(interest);
    const frame = pack({ ...interest, type: "interest" });
    this.#interests.set(interest.issuer ?? 0, frame);
    this.#session.send(frame);
  }

  impair(impairment: Impairment): void {
    this.#session.link.impair(impairment);
  }

  async leave(): Promise<string | undefined> {
    await this.room.leave(() => this.#session.send(pack({ type: "leave" })));
    this.close();
    return this.receipt;
  }

  close(): void {
    this.#session.send(pack({ type: "leave" }));
    this.#session.close({ reason: "left", message: "the client left" });
  }

  #frameOf(message: object): Uint8Array | Refusal {
    const frame = this.room.closedRefusal() ?? packOrRefuse(message);
    if (!(frame instanceof Uint8Array) || frame.length <= this.#maxFrame) return frame;
    return { status: "limit", message: `it takes ${frame.length} bytes, and the server takes ${this.#maxFrame} at most` };
  }

  #sendNumbered(objection: Refusal | undefined, message: object, command?: Command): Promise<Answer> {
    const frame = objection ?? this.#frameOf({ ...message, sequence: this.#sequence + 1 });
    if (!(frame instanceof Uint8Array)) return Promise.resolve(this.room.refuse(frame, command));
    this.#session.unanswered.commands.set(++this.#sequence, frame);
    this.#session.send(frame);
    return this.room.awaitAnswer(this.#sequence, command);
  }

  #start(welcome: Welcome, isNewEpoch: boolean): void {
    if (welcome.mode !== "snapshots") throw new TactusError("invalid", "the secret is of a session in lockstep, which needs connectLockstep");
    if (this.issuer === 0) {
      this.issuer = welcome.issuer;
      this.nextId = welcome.next_id;
      this.tickRate = welcome.tick_rate;
      this.secret = welcome.secret;
      this.view = new View(welcome);
      this.playhead = new Playhead(welcome.tick_rate);
      this.#sequence = welcome.sequence ?? 0;
      this.#queryCount = welcome.query_count ?? 0;
      this.#maxFrame = welcome.max_frame;
    }
    this.album = new Album(this.tickRate);
    for (const interest of this.#interests.values()) this.#session.send(interest);
    this.#inputs.start(welcome.input_timeout);
    if (isNewEpoch) {
      this.#nextView = new View(welcome);
      this.#missed = welcome.tick > this.tick ? { firstTick: this.tick + 1, lastTick: welcome.tick } : undefined;
    }
    if (this.#isLost) this.#askForWhole();
    else if (this.checksum !== "" && !this.#nextView) this.#acknowledge();
  }

  #acknowledge(): void {
    this.#session.send(pack({ type: "ack", tick: this.tick, seen: this.view.seen, received: this.#session.received }));
  }

  #askForWhole(): void {
    this.#isLost = true;
    this.#session.send(pack({ type: "resync", tick: this.tick }));
  }

  #apply(snapshot: Snapshot): void {
    if ((this.#isLost && snapshot.base) || !(this.#nextView ?? this.view).isReadyFor(snapshot)) return;
    if (this.#nextView) [this.view, this.playhead, this.#nextView] = [this.#nextView, new Playhead(this.tickRate), undefined];
    const { tick = 0 } = snapshot;
    try {
      this.view.apply(snapshot, this.playhead.shown);
    } catch (error) {
      this.#desyncs++;
      this.#askForWhole();
      this.room.tell("desync", { tick, message: messageOf(error) });
      return;
    }
    this.#isLost = false;
    for (const body of snapshot.removed ?? []) this.#inputs.forget(body);
    this.playhead.noteArrival(tick, performance.now());
    this.#acknowledge();
    if (this.#missed) this.room.tell("missed", this.#missed);
    this.#missed = undefined;
    this.room.reach(tick, snapshot.checksum);
  }

  /** The server also says "no such body" of one whose spawn is still on its way. */
  #refuseInput(body: number, refusal: Refusal): void {
    if (refusal.status === "not_found" && this.#session.unanswered.commands.size === 0 && !this.body(body)) this.#inputs.letGo(body);
    this.room.refuseInput(body, refusal);
  }

  /** The compact form leaves out what is 0, hence the defaults. */
  #handle(message: Message): void {
    const { room } = this;
    switch (message.type) {
      case "snapshot":
        this.#apply(message);
        break;
      case "geometry":
        (this.#nextView ?? this.view).shelve(message);
        break;
      case "media":
        if (message.echo) this.#session.send(pack({ type: "media", echo: message.echo }));
        this.album.take(message.payload ?? new Uint8Array(), performance.now());
        break;
      case "answer":
        this.#session.unanswered.commands.delete(message.sequence);
        room.answer(message.sequence, { status: "ok", ...message }, message.id);
        break;
      case "results":
        this.#session.unanswered.queries.delete(message.echo);
        room.giveResults(message.echo, { status: "ok", ...message }, message.results?.[0]);
        break;
      case "timing":
        if (message.status && message.status !== "ok") this.#refuseInput(message.body ?? 0, refusalOf({ ...message, status: message.status }));
        break;
      case "events":
        for (const event of message.events) room.tell("event", { ...event, tick: message.tick, certainty: "confirmed" });
        break;
      case "status":
        room.tell("status", { state: message.state ?? "running", message: message.message ?? "" });
        break;
      case "message":
        room.tell("message", { issuer: message.issuer ?? 0, tick: message.tick, payload: message.payload ?? new Uint8Array() });
        break;
      case "lend":
        if ((message.access ?? "none") === "none" && issuerOf(message.body) !== this.issuer) this.#inputs.letGo(message.body);
        room.noteLoan(message.body, message.access ?? "none");
        break;
      case "receipt": {
        const tick = RECEIPT.exec(message.message)?.[1];
        if (tick) room.noteReceipt(Number(tick), message.message);
        break;
      }
      case "member": {
        const { issuer, role = "player", name = "", presence = "here" } = message;
        if (presence === "left") this.#interests.delete(issuer);
        room.noteMember({ issuer, role, name, presence });
        break;
      }
    }
  }
}

/** Joins a room for snapshots, which needs no WebAssembly. Resolves with the first, or rejects with a TactusError. */
export async function connect(url: string, options: SnapshotOptions = {}): Promise<Client> {
  const client = new SnapshotClient(url, options);
  try {
    await client.room.enter(options.timeout);
    return client;
  } catch (error) {
    client.close();
    throw error;
  }
}
